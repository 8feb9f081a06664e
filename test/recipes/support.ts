import { check } from '../../src/check/check.js';
import { PACKS } from '../pipelines/packs.js';
import { createProject } from '../support/project.js';

export const MUG_PIPELINE = {
  id: 'builtin.mug',
  steps: [
    { id: 'mix', pack: 'clay.mix', input: { clay: '${{ inputs.clay }}' } },
    { id: 'fire', pack: 'kiln.fire', input: { lump: '${{ steps.mix.output.lump }}' } },
  ],
};

export const CATALOG = { version: 1, packs: PACKS, pipelines: [MUG_PIPELINE] };

export const recipe = (frontMatter) => `---\ntitle: I want a mug\n${frontMatter.trim()}\n---\n\nMind the heat.\n`;

/** Checks the cookbook of a project with these files, against a saved catalog unless the config says otherwise. */
export function checkRecipes(files, config = {}, options = {}) {
  const root = createProject({ 'catalog.json': CATALOG, ...files });
  const all = { snapshot: 'catalog.json', cookbook: 'cookbook', ...config };
  return check({ root, config: all, files: ['cookbook'], ...options });
}

export const brief = ({ rule, line, column, token, message }) => `${line}:${column} ${rule} [${token}] ${message}`;

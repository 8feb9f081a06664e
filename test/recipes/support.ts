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

/** For server-filesystem, with `write_file` allowed. */
export const READ_NOTES = recipe(`
inputs:
  name: { type: string, example: a.md }
  lines: { type: integer, default: 5 }
files:
  notes/a.md: Fire on Monday.
setup:
  - id: write
    pack: write_file
    input: { path: "\${{ scratch }}/notes/b.md", content: Glaze on Friday. }
steps:
  - id: read
    pack: read_text_file
    input: { path: "\${{ scratch }}/notes/\${{ inputs.name }}", head: "\${{ inputs.lines }}" }
    expect: { content: { $matches: 'on \\w+day' } }
    expectExample: { content: { $contains: Monday } }
  - id: find
    pack: search_files
    input: { path: "\${{ scratch }}/notes", pattern: b.md }
    expect: { content: { $contains: "\${{ scratch }}/notes/b.md" } }
  - id: miss
    pack: read_text_file
    input: { path: "\${{ scratch }}/absent.md" }
    expectError: ENOENT`);

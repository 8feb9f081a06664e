import { check } from '../../src/index.js';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { createProject } from './project.js';

/** A project on the example catalog (five packs and a pipeline), in which no pack needs an entry. */
export function createPottery(files, config = {}) {
  return createProject({
    'catalog.json': EXAMPLE_CATALOG,
    'packdocs.config.json': {
      snapshot: 'catalog.json',
      docs: ['**/*.{md,mdx,txt}'],
      reference: 'generated',
      ...config,
    },
    ...files,
  });
}

/** A copy of the example catalog, after `edit` has changed it. */
export function editedCatalog(edit) {
  const catalog = structuredClone(EXAMPLE_CATALOG);
  edit(catalog, (name) => catalog.packs.find((pack) => pack.name === name));
  return catalog;
}

export const brief = ({ file, line, rule, token }) => `${file}:${line} ${rule} ${token}`.trim();

export async function findingsIn(root, options = {}) {
  return (await check({ root, ...options })).findings.map(brief);
}

export const lines = (...text) => `${text.join('\n')}\n`;

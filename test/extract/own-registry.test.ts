import { expect, test } from 'vitest';
import { findFiles } from '../../src/base/globs.js';
import { loadConfig } from '../../src/config/load.js';
import { extractCatalog } from '../../src/extract/index.js';
import { listCatalog } from '../../src/mcp/index.js';
import { REPO } from '../support/project.js';

/** What zod writes into every schema of a kind, and the source therefore never states. */
function isImplicit(keyword, value, schema) {
  if (keyword === '$schema') return true;
  if (keyword === 'required') return Array.isArray(value) && value.length === 0;
  if (keyword === 'pattern') return typeof value === 'string' && 'format' in schema;
  return (keyword === 'minimum' || keyword === 'maximum') && Math.abs(value) === Number.MAX_SAFE_INTEGER;
}

function contractOf({ name, kind, description, annotations, errors, input, output }) {
  const text = JSON.stringify({ name, kind, description, annotations, errors, input, output }, function (key, value) {
    return isImplicit(key, value, this) ? undefined : value;
  });
  return JSON.parse(text);
}

test('the catalog read from our source is what our live server lists', async () => {
  const config = await loadConfig({ root: REPO });
  const [{ catalog }, live] = await Promise.all([
    extractCatalog(REPO, findFiles(REPO, config.source)),
    listCatalog(config),
  ]);

  expect(live.packs.map(({ name }) => name)).toContain('artifact.put');
  expect(catalog.packs.map(contractOf)).toEqual(live.packs.map(contractOf));
  expect(catalog.unresolved).toEqual([]);
  expect(catalog.packs.filter(({ conditional }) => conditional)).toEqual([]);
});

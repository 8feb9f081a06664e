import { expect, it } from 'vitest';
import { catalogFromTools } from '../../src/catalog/tools-list.js';
import { loadCatalog } from '../../src/check/load-catalog.js';
import { createProject, REPO } from '../support/project.js';
import { overStdio } from './support.js';

/** Leaves out the places, which only the source knows, and an empty `required`, which says nothing. */
function contractOf({ source, fieldSources, ...pack }) {
  const withoutEmptyRequired = (key, value) => (key === 'required' && value.length === 0 ? undefined : value);
  return JSON.parse(JSON.stringify(pack, withoutEmptyRequired));
}

it('reads from our source the very catalog that our server lists', async () => {
  const [read, { tools }] = await Promise.all([loadCatalog({ root: REPO }), overStdio(createProject())]);
  const listed = catalogFromTools(tools, { file: 'server', line: 1 });
  expect(read.unresolved).toEqual([]);
  expect(read.packs.map(contractOf)).toEqual(listed.packs.map(contractOf));
});

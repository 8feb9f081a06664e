import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFiles } from '../../../src/base/globs.js';
import { knowsAll } from '../../../src/catalog/surface.js';
import { extractCatalog } from '../../../src/extract/index.js';
import { REPO } from '../../support/project.js';
import { extract } from '../support.js';

const launchOf = ({ launch }) =>
  launch?.map(({ registry, name, version, programs }) =>
    [registry, name, version, ...programs.map((it) => it.name)].join(' '),
  );

test.each([
  ['rmcp', ['plan_survey(tree)'], [], ['cargo aviary-mcp 0.4.1 aviary']],
  ['rust-mcp-sdk', [], ['aviary://census'], undefined],
  ['built-tool', ['pick_wood(bird)'], [], undefined],
  ['csharp-sdk', ['plan_survey(region)'], ['resource://mcp/census{?year}'], ['nuget Aviary.Mcp 1.2.0 aviary Aviary']],
  ['jvm-annotations', ['plan-survey(area)'], ['aviary://rings/{ring}'], ['maven test.aviary:aviary-mcp 2.0.0']],
  ['kotlin-sdk', ['plan_survey(region)'], ['aviary://census'], ['maven test.aviary:aviary-mcp 0.3.0 aviary-mcp']],
])('reads the prompts, resources and package of the %s project', async (dialect, prompts, resources, launch) => {
  const root = join(REPO, 'test/fixtures/dialects', dialect);
  const { catalog } = await extractCatalog(root, findFiles(root, ['**']));

  expect(catalog.prompts.map(({ name, input }) => `${name}(${input.required})`)).toEqual(prompts);
  expect(catalog.resources.map(({ uri }) => uri)).toEqual(resources);
  expect(launchOf(catalog)).toEqual(launch);
  expect([catalog.env, catalog.flags]).toEqual([null, null]);
});

const TOOL = 'use rmcp::tool;\nimpl Aviary { #[tool] fn count(&self) {} }';

test('a list that is built by hand, or outside the sources, is not known whole', async () => {
  const files = {
    'src/lib.rs': `${TOOL}\nimpl ServerHandler for Aviary { fn list_resources(&self) { self.all() } }`,
    'src/prompts.rs': 'impl Aviary { #[prompt] fn plan(&self) {} }',
  };
  const known = async (source) => {
    const { catalog } = await extract(files, source);
    return [knowsAll(catalog, 'prompts'), knowsAll(catalog, 'resources')];
  };
  expect(await known(Object.keys(files))).toEqual([true, false]);
  expect(await known(['src/lib.rs'])).toEqual([false, false]);
});

test('a library is started by the programs of its workspace', async () => {
  const { catalog } = await extract({
    'Cargo.toml': '[workspace.package]\nversion = "3.1.0"',
    'tools/Cargo.toml': '[package]\nname = "aviary-tools"\nversion.workspace = true',
    'tools/src/lib.rs': TOOL,
    'cli/Cargo.toml': '[package]\nname = "aviary"\nversion = "1.0.0"\n[dependencies]\naviary-tools = "3"',
    'cli/src/main.rs': '',
    'cli/src/bin/aviary-http.rs': '',
    'xtask/Cargo.toml': '[package]\nname = "xtask"',
    'xtask/src/main.rs': '',
  });
  expect(launchOf(catalog)).toEqual(['cargo aviary-tools 3.1.0', 'cargo aviary 1.0.0 aviary aviary-http']);
});

test('a manifest that cannot be parsed leaves the package unknown', async () => {
  const { catalog } = await extract({ 'Cargo.toml': '[package', 'src/lib.rs': TOOL });
  expect([catalog.packs.length, catalog.launch]).toEqual([1, null]);
});

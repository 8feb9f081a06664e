import { describe, expect, test } from 'vitest';
import { clientViews } from '../../plugins/views/clients.js';
import { startOf } from '../../plugins/views/launch.js';
import { check } from '../../src/check/check.js';
import { createProject } from '../support/project.js';

const programs = (...pairs) => pairs.map(([name, entry]) => ({ name, entry }));
const launchOf = (registry, name, more) => ({
  registry,
  name,
  version: '1.2.0',
  programs: programs(['kiln', 'server/kiln.js']),
  source: { file: 'server/manifest', line: 1 },
  ...more,
});
const start = (launch, { catalog, server, version, options = {} } = {}) =>
  startOf({ catalog: { launch: [launch], ...catalog }, config: { server }, version }, options);

describe('the command', () => {
  const two = { programs: programs(['tidy', 'a.js'], ['kiln-mcp', 'b.js']) };
  const go = { programs: programs(['kiln', 'server/cmd/kiln']) };

  test.each([
    ['npx -y @acme/oven', launchOf('npm', '@acme/oven')],
    ['npx -y -p oven kiln-mcp', launchOf('npm', 'oven', two)],
    ['node <path to the clone>/server/kiln.js', launchOf('npm', 'kiln', { private: true })],
    ['uvx kiln', launchOf('pypi', 'kiln')],
    ['uvx --from oven kiln', launchOf('pypi', 'oven')],
    ['uv run --directory <path to the clone>/server kiln', launchOf('pypi', 'kiln', { private: true })],
    ['go run example.com/acme/kiln/v2/cmd/kiln@latest', launchOf('go', 'example.com/acme/kiln/v2', go)],
    ['go -C <path to the clone>/server run ./cmd/kiln', launchOf('go', 'kiln', go)],
    [undefined, launchOf('npm', 'library', { programs: [] })],
    [undefined, launchOf('npm', 'oven', { programs: programs(['a', 'a.js'], ['b', 'b.js']) })],
  ])('is %s', (command, launch) => expect(start(launch)?.command.join(' ')).toBe(command));

  test("takes a subcommand and a folder from the config, and required flags, but not the config's flags", () => {
    const server = { command: ['node', './kiln.js', 'serve', '${scratch}', '--fake'] };
    const flags = [{ name: '--heat', required: true }, { name: '--vent' }];
    expect(start(launchOf('npm', 'kiln'), { server, catalog: { flags } }).command.join(' ')).toBe(
      'npx -y kiln serve <folder> --heat <heat>',
    );
  });

  test("installs a frozen version's own release, and yields to the site's option", () => {
    expect(start(launchOf('npm', 'kiln'), { version: { name: '1' } }).command.at(-1)).toBe('kiln@1.2.0');
    expect(start(launchOf('npm', 'kiln'), { options: { launch: ['oven'] } }).command).toEqual(['oven']);
  });
});

test('the variables are those that a user has to set', () => {
  const env = [
    { name: 'SHELF', required: true },
    { name: 'KILN_TOKEN' },
    { name: 'AUTH_MODE', default: 'none' },
    { name: 'STUDIO' },
  ];
  const namesWith = (server) => Object.keys(start(launchOf('npm', 'kiln'), { catalog: { env }, server }).env);
  expect(namesWith(undefined)).toEqual(['SHELF', 'KILN_TOKEN']);
  expect(namesWith({ env: { STUDIO: '${CI_STUDIO}' } })).toEqual(['SHELF', 'STUDIO']);
});

test("each client's snippet passes the check of its own server, and fails that of a changed one", async () => {
  const launch = launchOf('npm', '@acme/kiln');
  const catalog = {
    packs: [{ name: 'fire' }],
    launch: [launch],
    env: [{ name: 'KILN_TOKEN', required: true }],
    flags: [{ name: '--heat', required: true, takesValue: true }],
  };
  const clients = clientViews(start(launch, { catalog }));
  const languageOf = (place) => /\.(json|toml)$/.exec(place)?.[1] ?? 'sh';
  const pages = clients.map(({ place, code }, index) => [
    `docs/${index}.md`,
    `# Setup\n\n\`\`\`${languageOf(place)}\n${code}\n\`\`\`\n`,
  ]);
  const drifted = async (changes) => {
    const root = createProject({ ...Object.fromEntries(pages), 'catalog.json': { ...catalog, ...changes } });
    const { findings } = await check({ root, config: { snapshot: 'catalog.json', reference: 'generated' } });
    return findings.map(({ file, rule }) => `${file} ${rule}`);
  };
  expect(await drifted({})).toEqual([]);
  expect(await drifted({ flags: [{ name: '--cone' }] })).toEqual(pages.map(([file]) => `${file} unknown-flag`));
});

import { describe, expect, test } from 'vitest';
import { bareServer, officialServer } from '../mcp/support.js';
import { createProject, packdocs } from '../support/project.js';
import { brief, checkRecipes, READ_NOTES, recipe } from './support.js';

const adopt = (server, allow, files) =>
  createProject({ 'packdocs.config.json': { server, cookbook: 'cookbook', live: { allow } }, ...files });

describe('on server-filesystem', () => {
  const root = adopt({ command: officialServer('filesystem', '${scratch}') }, ['write_file'], {
    'cookbook/notes.md': READ_NOTES,
    'cookbook/move.md': recipe('steps: [{ id: move, pack: move_file, input: { source: a, destination: b } }]'),
  });
  const run = (...args) => packdocs(root, ['recipe', 'run', ...args]);

  test('seeds files, runs the setup, shows each output, and says last what did not run', async () => {
    const { code, stdout } = await run();
    expect(stdout).toContain('passed   cookbook/notes.md\n  write: write_file\n');
    expect(stdout).toContain('"content": "Successfully wrote to ${scratch}/notes/b.md"');
    expect(stdout).toContain('  read: read_text_file\n    {\n      "content": "Fire on Monday."\n    }\n');
    expect(stdout).toMatch(/\n1 of 2 recipes did not run live\.\n$/);
    expect(code).toBe(0);
  });

  test('takes an input, and then drops what holds for the example only', async () => {
    const { code, stdout } = await run('cookbook/notes.md', '--input', 'name=b.md', '--format=json', '--require-live');
    const [{ status, setup, steps }] = JSON.parse(stdout).recipes;
    expect([code, status, setup[0].id]).toEqual([0, 'ran-live', 'write']);
    expect(steps[0].output).toEqual({ content: 'Glaze on Friday.' });
  });

  test('--require-live fails a recipe that did not run', async () => {
    const { code, stdout } = await run('cookbook/move.md', '--require-live');
    expect([code, stdout.split('\n').at(-2)]).toEqual([1, expect.stringContaining('1 of 1 recipe did not run live.')]);
  });

  test.each([
    [['--input', 'nmae=a'], 'No recipe has the input "nmae". Did you mean "name"?'],
    [['--input', 'lines=many'], 'The input "lines" of cookbook/notes.md must be of type integer, but is "many".'],
    [['--input', 'name'], 'Write NAME=VALUE.'],
    [['--input', 'name=a', '--record'], 'cannot be used with'],
  ])('refuses %j', async (args, message) => {
    expect(await run(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});

test('server-memory starts on a seeded graph, and a failure points into the setup', async () => {
  const mug = '{"type":"entity","name":"Blue mug","entityType":"mug","observations":["chipped"]}';
  const remember = (count) =>
    recipe(`
files:
  memory.jsonl: '${mug}'
setup:
  - id: add
    pack: create_entities
    input: { entities: [{ name: Red jug, entityType: jug, observations: [] }] }
    expect: { entities: { $min: ${count} } }
steps:
  - id: all
    pack: read_graph
    expect:
      entities: { $contains: { name: Blue mug, observations: { $contains: chipped } }, $min: 2, $max: 2 }`);
  const server = { command: officialServer('memory'), env: { MEMORY_FILE_PATH: '${scratch}/memory.jsonl' } };
  const { recipes, findings } = await checkRecipes(
    { 'cookbook/a.md': remember(1), 'cookbook/b.md': remember(5) },
    { snapshot: undefined, server, live: { allow: ['create_entities'] } },
    { live: true },
  );
  expect(recipes.map(({ status }) => status)).toEqual(['ran-live', 'failed']);
  expect(findings.map(brief)).toEqual([
    expect.stringMatching(
      /^9:33 recipe-failed \[5\] .* to have a length of at least 5, but it is \[\{"name":"Red jug"/,
    ),
  ]);
});

test('reads through the wrapping of python-sdk, and leaves released recipes their meaning', async () => {
  const outputSchema = { type: 'object', properties: { result: { type: 'string' } }, required: ['result'] };
  const code = `const wrap = (result) => ({ ...text(result), structuredContent: { result } });
    serveTools({
      make: () => wrap('{"id": 7}'),
      find: ({ id }) => id === 7 ? wrap('found') : { ...text('Error executing tool find: not_found: No mug.'), isError: true },
    }, { definitions: ${JSON.stringify({ make: { outputSchema }, find: { outputSchema } })} })`;
  const steps = `steps:
  - { id: make, pack: make, expect: { id: 7, result: '{"id": 7}' } }
  - { id: a, pack: find, input: { id: "\${{ steps.make.output.id }}" }, expect: { result: found } }
  - { id: b, pack: find, input: { id: "\${{ steps.make.output.result }}" }, expectError: not_found }
  - { id: c, pack: find, expectError: tool_error }`;
  const { recipes, findings } = await checkRecipes(
    { 'server.mjs': bareServer(code), 'cookbook/a.md': recipe(steps) },
    { snapshot: undefined, server: { command: ['node', 'server.mjs'] } },
    { live: true },
  );
  expect([findings, recipes[0].status]).toEqual([[], 'ran-live']);
});

test.each([
  ['../a.md', 'must lie inside the scratch folder'],
  ['notes/../../a.md', 'must lie inside the scratch folder'],
  ['/a.md', 'must lie inside the scratch folder'],
  ['..\\a.md', 'must lie inside the scratch folder'],
  ['C:a.md', 'may hold no backslash, colon or control character'],
  ['${{ scratch }}/a.md', 'must be a plain path, which is taken from the scratch folder'],
  ['other/', 'must name a file, not a folder'],
  ['Notes', 'cannot exist beside "notes/a.md"'],
])('the file %s is refused', async (path, fault) => {
  const files = `files:\n  notes/a.md: x\n  ${JSON.stringify(path)}: x\nsteps: [{ id: spin, pack: wheel.spin }]`;
  const { findings, recipes } = await checkRecipes({ 'cookbook/a.md': recipe(files) });
  expect(findings).toMatchObject([{ line: 5, message: `The file ${JSON.stringify(path)} ${fault}.` }]);
  expect(recipes).toEqual([]);
});

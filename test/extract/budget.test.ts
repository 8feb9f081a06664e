import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractCatalog } from '../../src/extract/index.js';
import { createProject, writeFiles } from '../support/project.js';
import { extract, outlineOf } from './support.js';

test('a list that is rebuilt under a condition in a loop keeps its items, each once', async () => {
  const code = `
def f(): ...
names = ["a"]
for turn in range(400):
    if unknown():
        continue
    names = list(names)
    names.append("b" if unknown() else "c")
for name in names:
    mcp.add_tool(f, name=name)
`;
  expect(await outlineOf({ 'a.py': code })).toEqual(['a()', '?b()', '?c()']);
});

test('a call that the budget refuses is reported, if it would have registered something', async () => {
  const code = `function add(names) { for (const name of names) server.tool(name, h); }
function log(text) { console.log(text); }
function main() {
  add(['first']);
  for (let i = 0; i < 9999; i++) for (let j = 0; j < 9999; j++);
  log('late');
  add(['second']);
  server.tool('last', h);
}
main();`;
  const { catalog } = await extract({ 'a.ts': code });
  expect(catalog.packs.map(({ name }) => name)).toEqual(['first', 'last']);
  expect(catalog.unresolved).toEqual([
    { file: 'a.ts', line: 1, reason: 'the budget of steps ran out before this was read' },
  ]);
});

test('each tool that is read pays for more work, so that a large server is no runaway', async () => {
  const names = Array.from({ length: 400 }, (_, number) => `t${number}`);
  const code = `function add(name) { for (let i = 0; i < 100; i++) i + i + i + i; server.tool(name, h); }
    function main() { ${names.map((name) => `add('${name}');`).join(' ')} }`;
  expect(await outlineOf({ 'a.ts': code })).toEqual(names.map((name) => `${name}()`).sort());
});

/** Statements that grow a value, and the loops and branches that repeat them. */
const GROWTH = {
  'a.py': {
    program: (body) => `def main():\n    a, d, s = [1], {"k": [1]}, "x"\n${body}\n    mcp.add_tool(main, name="t")\n`,
    block: (head, lines) => [head, ...lines.map((line) => `    ${line}`)],
    heads: ['for i in range(400):', 'for i in a:', 'for i in d:', 'while u():', 'while s:', 'if u():', 'if i in a:'],
    steps: [
      ...['a = a + a', 'a = list(a)', 'a.extend(a)', 'a.append(a if u() else s)', 'a = [*a, *a] if u() else [i]'],
      ...['a = [x for x in a for y in a]', 'a = a + list(range(9999))', 'd = {**d, i: d}', 'd[i] = deepcopy(d)'],
      ...['d["k"] = list(d.get("k", [])) + [u() or i]', 's = s + s', 's = s.replace("x", s)', 's = s.join(a)'],
      ...['a = s.split("x")', 's = a[u()] if s == a[u()] else s', 'if u(): continue', 'if u(): break'],
    ],
  },
  'a.ts': {
    program: (body) =>
      `function main() {\nlet a = [1], d = { k: [1] }, s = 'x', i;\n${body}\nserver.tool('t', h);\n}\n`,
    block: (head, lines) => [`${head} {`, ...lines, '}'],
    heads: ['for (let i = 0; i < 400; i++)', 'for (const i of a)', 'for (const i in d)', 'while (u())', 'if (u())'],
    steps: [
      ...['a = a.concat(a);', 'a = a.map(() => a).flat();', 'a = a.flatMap(() => a);', 'a.push(...a);', 's += s;'],
      ...[
        'a = u() ? [...a, i] : a.filter(u);',
        'd = { ...d, [i]: d };',
        'd[i] = structuredClone(d);',
        's = a.join(s);',
      ],
      ...['a = Object.entries(d).concat(a);', 'd = u() ? d : { k: d, [i]: a };', 'if (u()) continue;'],
    ],
  },
  'a.go': {
    program: (body) =>
      `package a\n\nfunc main() {\n\ta, d, s := []any{1}, map[any]any{}, "x"\n${body}\n\tsrv.AddTool(mcp.NewTool("t"), h)\n}\n`,
    block: (head, lines) => [`${head} {`, ...lines, '}'],
    heads: ['for i := 0; i < 400; i++', 'for _, i := range a', 'for i := range d', 'for u()', 'if u()'],
    steps: [
      ...['a = append(a, a...)', 'a = append(slices.Clone(a), i)', 'd[i] = maps.Clone(d)', 's += s'],
      ...['s = strings.Join(a, s)', 'if u() { a = append(a, s) }', 'if u() { continue }'],
    ],
  },
  'a.rs': {
    program: (body) =>
      `fn tools() -> Value {\nlet mut a = vec![1]; let mut d = json!({}); let mut s = "x";\n${body}\njson!({ "name": "t", "inputSchema": {} })\n}\n`,
    block: (head, lines) => [`${head} {`, ...lines, '}'],
    heads: ['for i in [1, 2, 3, 4, 5, 6, 7, 8, 9]', 'for i in a.iter()', 'while u()', 'loop', 'if u()'],
    steps: [
      ...['a.extend(a.clone());', 'a = a.iter().flat_map(|_| a.clone()).collect();', 'd[s] = d.clone();'],
      ...['s = format!("{s}{s}");', 's = s.replace("x", s);', 'if u() { a.push(s); }', 'if u() { continue; }'],
    ],
  },
  'A.java': {
    program: (body) =>
      `class A { void tools() {\nvar a = new ArrayList<>(List.of(1)); var d = new HashMap<>(); var s = "x";\n${body}\nnew Tool("t", "Does.", "{}");\n} }\n`,
    block: (head, lines) => [`${head} {`, ...lines, '}'],
    heads: [
      'for (var i : List.of(1, 2, 3, 4, 5, 6, 7, 8, 9))',
      'for (int i = 0; i < 400; i++)',
      'for (var i : a)',
      'while (u())',
      'if (u())',
    ],
    steps: [
      ...['a.addAll(a);', 'd.put(s, new HashMap<>(d));', 's += s;', 's = String.join(s, a);'],
      ...['s = s.replace("x", s);', 'if (u()) a.add(s);', 'if (u()) continue;'],
    ],
  },
};

function programs({ program, block, heads, steps }) {
  const lines = fc.memo((depth) => {
    const step = fc.constantFrom(...steps).map((line) => [line]);
    const nested = () => fc.tuple(fc.constantFrom(...heads), lines()).map(([head, body]) => block(head, body));
    const part = depth <= 1 ? step : fc.oneof(step, nested());
    return fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.flat());
  });
  return lines(4).map((body) =>
    program(
      block(heads[0], body)
        .map((line) => `    ${line}`)
        .join('\n'),
    ),
  );
}

test.each(Object.keys(GROWTH))('loops and branches in %s end, and the tool after them is read', async (file) => {
  const root = createProject();
  const ends = async (code) => {
    writeFiles(root, { [file]: code });
    const { catalog } = await extractCatalog(root, [file]);
    expect(catalog.packs.map(({ name }) => name)).toEqual(['t']);
  };
  await fc.assert(fc.asyncProperty(programs(GROWTH[file]), ends), { seed: 7, numRuns: 8, endOnFailure: true });
});

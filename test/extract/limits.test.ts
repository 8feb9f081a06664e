import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/base/limits.js';
import { extractCatalog } from '../../src/extract/index.js';
import { createProject, writeFiles } from '../support/project.js';
import { extract, outlineOf } from './support.js';

describe('a syntax error loses only its own declaration', () => {
  test.each([
    [
      'a.go',
      'package a\n\nvar A = mcp.NewTool("a")\n\nfunc b() { mcp.NewTool("b" +* {{\n\nfunc c() { mcp.NewTool("c") }\n',
      5,
    ],
    ['a.ts', "server.tool('a', h);\nfunction b() { server.tool(('b' +* {{\nserver.tool('c', h);\n", 2],
    ['a.py', '@mcp.tool()\ndef a(): ...\n\n@mcp.tool()\ndef b(x: [[: ...\n\n@mcp.tool()\ndef c(): ...\n', 4],
  ])('%s', async (file, code, line) => {
    expect(await outlineOf({ [file]: code })).toEqual(['a()', 'c()', `unresolved ${file}:${line}`]);
  });

  test('and is not reported where nothing is registered', async () => {
    expect(await outlineOf({ 'a.ts': "function b( {{\nserver.tool('c', h);\n" })).toEqual(['c()']);
  });
});

describe('budgets', () => {
  const after = "\nserver.tool('after', h);";

  test.each([
    ['endless recursion', 'const name = () => name();\nserver.tool(name(), h);'],
    [
      'recursion that doubles',
      "const name = (n) => (n ? name(n - 1) + name(n - 1) : '');\nserver.tool(name(60) + 'x', h);",
    ],
    ['a text that doubles', "let name = 'x'; for (let i = 0; i < 99; i++) name += name;\nserver.tool(name, h);"],
    ['a loop with no end', "let n = 0; while (n >= 0) n++;\nserver.tool('t' + n, h);"],
    ['deep nesting', `\nserver.tool(${'('.repeat(10_000)}'x'${')'.repeat(10_000)}, h);`],
  ])('%s leaves its registration unresolved, and the next one intact', async (_case, code) => {
    expect(await outlineOf({ 'a.ts': code + after })).toEqual(['after()', 'unresolved a.ts:2']);
  });

  test('a huge loop gives its first turns, and reports the rest', async () => {
    const { catalog } = await extract({
      'a.py': 'def f(): ...\nfor i in range(10**9):\n    mcp.add_tool(f, name=f"t{i}")\n',
    });
    expect(catalog.packs).toHaveLength(LIMITS.sourceLoopTurns);
    expect(catalog.unresolved).toEqual([{ file: 'a.py', line: 3, reason: 'the name is built at run time' }]);
  });

  test.each([
    [
      'a.ts',
      "import { z } from 'zod'; const Pot = z.object({ lid: z.lazy(() => Pot) }); server.tool('t', Pot.shape, h);",
    ],
    [
      'a.js',
      "const s = { type: 'object', properties: {} }; s.properties.lid = s; server.addTool({ name: 't', parameters: s });",
    ],
    ['a.py', 'class Pot(BaseModel):\n    lid: "Pot"\n@mcp.tool\ndef t(lid: Pot): ...\n'],
    [
      'a.go',
      'package a\ntype Pot struct { Lid *Pot `json:"lid"` }\nvar T = mcp.NewTool("t", mcp.WithInputSchema[Pot]())\n',
    ],
  ])('a circular schema in %s ends in an unknown', async (file, code) => {
    const { catalog } = await extract({ [file]: code });
    expect(JSON.stringify(catalog.packs[0].input.properties.lid)).toContain('x-incomplete');
  });

  test('modules may import each other', async () => {
    const files = {
      'a.ts': `export * from './b'; import { x } from './b';\nserver.tool(x, h);${after}`,
      'b.ts': `export * from './a';`,
    };
    expect(await outlineOf(files)).toEqual(['after()', 'unresolved a.ts:2']);
  });

  test('an oversize file is reported and hides no other, and a NUL is no fault', async () => {
    const { catalog } = await extract({
      'a.ts': after,
      'big.ts': ' '.repeat(LIMITS.sourceBytes + 1),
      'key.ts': 'export const separator = "\0";',
    });
    expect(catalog.packs.map(({ name }) => name)).toEqual(['after']);
    expect(catalog.unresolved).toEqual([
      { file: 'big.ts', line: 1, reason: 'the file is 4 MiB, over the limit of 4 MiB' },
    ]);
  });
});

/** Each `_` stands for an expression. */
const FORMS = {
  'a.ts': {
    start:
      "import { z } from 'zod'; let a = [], b = {}; function f(a, ...b) { return f(b, a); } class C extends C {}\n",
    leaves: ['a', 'b', 'f', 'C', "'s'", '1', 'null', 'z', 'z.string()', 'this', '{', ')'],
    expressions: [
      '[_, ..._]',
      '({ name: _, inputSchema: _, ..._ })',
      '_(_)',
      '_[_]',
      '(_ ? _ : _)',
      '_ + _',
      '(_ && _)',
      '((a) => _)',
      '_.map(_)',
      'z.object(_)',
      '_.extend(_)',
      '_.shape',
      '`${_}`',
      '(a = _)',
      'new C(_)',
      'Object.entries(_)',
      '_.push(_)',
    ],
    statements: [
      'server.tool(_, _, _);',
      'server.addTool(_);',
      'for (const a of _) b[_] = _;',
      'while (_) a = _;',
      'if (_) b = _;',
      "server.setRequestHandler('tools/list', _);",
      "definePack({ name: 'p', input: _, run: (a) => _ });",
    ],
  },
  'a.py': {
    start: 'a = []\nb = {}\ndef f(a, *b, **c): return f(b, a)\nclass C(C):\n    x: C = a\n',
    leaves: ['a', 'b', 'f', 'C', '"s"', '1', 'None', 'int', '(', ':'],
    expressions: [
      '[_, *_]',
      '{"name": _, **_}',
      '_(_, x=_)',
      '_[_]',
      '(_ if _ else _)',
      '_ | _',
      '_ + _',
      '(lambda a: _)',
      '[_ for a in _]',
      'Field(_)',
      'Annotated[_, _]',
      'Tool(name=_, inputSchema=_)',
      'dict(_)',
      '_.format(_)',
    ],
    statements: [
      'mcp.add_tool(_, name=_)',
      '@mcp.tool(_)\ndef g(x: _ = _): return _',
      'for a in _: b[_] = _',
      'if _: a = _',
      'a.append(_)',
    ],
  },
  'a.go': {
    start: 'package a\ntype T struct { *T; A []T }\nvar a, b = b, a\nfunc f(a any, b ...any) any { return f(b, a) }\n',
    leaves: ['a', 'b', 'f', 'T{}', '"s"', '1', 'nil', '}', '`'],
    expressions: [
      '[]any{_, _}',
      'map[string]any{"type": _, "properties": _}',
      '_(_)',
      '_[_]',
      '_ + _',
      'append(_, _...)',
      'T{A: _}.A',
      'mcp.WithString(_, _)',
      '&Pack{Name: _, InputSchema: _, Handler: _}',
      'func(a T) any { return _ }',
      'Pipeline{ID: _, Steps: _}',
    ],
    statements: [
      'var c = mcp.NewTool(_, _)',
      'func g() { mcp.AddTool(s, _, _) }',
      'func h() { for _, a := range _ { reg.Register(_) } }',
      'func i() { if _ { a = _ }; MustTool("n", "d", _) }',
    ],
  },
};

function programs({ start, leaves, expressions, statements }) {
  const filled = (forms, part) =>
    fc
      .tuple(fc.constantFrom(...forms), fc.array(part, { minLength: 4, maxLength: 4 }))
      .map(([form, parts]) => form.replace(/_(?!, a :=|tool)/g, () => parts.pop()));
  const expression = fc.memo((depth) =>
    depth <= 1 ? fc.constantFrom(...leaves) : fc.oneof(fc.constantFrom(...leaves), filled(expressions, expression())),
  );
  return fc
    .array(filled(statements, expression(4)), { minLength: 1, maxLength: 5 })
    .map((lines) => `${start}${lines.join('\n')}\n`);
}

test.each(Object.keys(FORMS))('any program in %s gives a catalog', async (file) => {
  const root = createProject();
  const givesCatalog = async (code) => {
    writeFiles(root, { [file]: code });
    const { catalog, handlerFields } = await extractCatalog(root, [file]);
    for (const { name } of catalog.packs) handlerFields(name);
    expect(JSON.parse(JSON.stringify(catalog))).toEqual(catalog);
  };
  await fc.assert(fc.asyncProperty(programs(FORMS[file]), givesCatalog), { seed: 7, numRuns: 150, endOnFailure: true });
});

import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { extract, outlineOf } from './support.js';

const firstPack = async (files) => (await extract(files)).catalog.packs[0];

describe('zod', () => {
  const shape = `{
    a: z.string().catch('x'), b: z.string().optional().array(), c: z.string().optional().catch('x'),
    d: z.string().default('x').array(), e: z.any(), g: z.exactOptional(z.string()), f: z.preprocess((x) => x, z.string().optional()),
  }`;
  const files = (from) => ({ 'a.ts': `import { z } from '${from}'; s.tool('t', ${shape}, h);` });

  test('4 requires what the library itself does', async () => {
    const real = z.toJSONSchema(z.object(new Function('z', `return ${shape}`)(z)), { io: 'input' });
    const { input } = await firstPack(files('zod'));
    expect(input.required).toEqual(real.required);
    expect(input.properties.a).toEqual(real.properties.a);
  });

  test('3 does not require a field whose absence is caught', async () => {
    expect((await firstPack(files('zod/v3'))).input.required).toEqual(['b', 'd']);
  });

  test('may arrive through import(), for a call that is cast', async () => {
    const code = `async function start() {
      let z; ({ z } = await import('zod'));
      (server.tool as any)('fire', { heat: z.number() }, h);
    }`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['fire(heat)']);
  });
});

describe('a Go struct', () => {
  const types = `package a

type Page struct { Limit int \`json:"limit"\`; Cursor string \`json:"cursor"\` }
type Query struct {
	Tag   string \`json:"tag,omitempty" jsonschema:"required"\`
	Limit string \`json:"limit,omitempty"\`
	Blob  []byte \`json:"blob"\`
	Page  \`json:"page"\`
}

`;
  const mcpGo = `${types}var T = mcp.NewTool("t", mcp.WithInputSchema[Query]())\n`;

  test('in the official SDK has tags that only describe, and embeds whatever the tag', async () => {
    const code = `${types}func f() { mcp.AddTool(s, &mcp.Tool{Name: "t"}, func(c context.Context, in Query) {}) }\n`;
    expect((await firstPack({ 'a.go': code })).input).toEqual({
      type: 'object',
      properties: {
        tag: { type: 'string', description: 'required' },
        limit: { type: 'string' },
        blob: { type: 'array', items: { type: 'integer' } },
        cursor: { type: 'string' },
      },
      required: ['blob', 'cursor'],
    });
  });

  test.each([
    ['invopop/jsonschema', 't(tag, limit?, blob, page)'],
    ['google/jsonschema-go', 't(tag?, limit?, blob, page)'],
  ])('in mcp-go follows %s, where go.mod has it', async (library, outline) => {
    expect(await outlineOf({ 'a.go': mcpGo, 'go.mod': `module a\nrequire github.com/${library} v0.1.0\n` })).toEqual([
      outline,
    ]);
  });
});

test('pydantic takes a Decimal as a number or a text', async () => {
  const { input } = await firstPack({ 'a.py': '@mcp.tool()\ndef t(price: Decimal): ...' });
  expect(input.properties.price).toEqual({ anyOf: [{ type: 'number' }, { type: 'string' }] });
});

test('a parameter that a resolver fills is no input, and a returned text is no docstring', async () => {
  const pack = await firstPack({
    'a.py': '@mcp.tool()\ndef t(day: str, who: Annotated[str, Resolve(ask)]):\n    return "ok"\n',
  });
  expect([Object.keys(pack.input.properties), pack.description]).toEqual([['day'], '']);
});

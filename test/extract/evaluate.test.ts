import { describe, expect, test } from 'vitest';
import { extract, outlineOf } from './support.js';

const ZOD = `import { z } from 'zod';\n`;
const GO = `package main\nimport "github.com/mark3labs/mcp-go/mcp"\n`;

describe('what belongs to the catalog', () => {
  test('imports are followed beyond the globs, but only the globs register', async () => {
    const files = {
      'main.ts': `import { shape, install } from './lib'; install(server); server.tool('ours', shape, h);`,
      'lib/index.ts': `${ZOD}export const shape = { id: z.string() };
        export function install(server) { server.tool('theirs', h); }`,
    };
    expect(await outlineOf(files, ['main.ts'])).toEqual(['ours(id)']);
  });

  test('a wrapper outside the globs registers what the globs give it', async () => {
    const files = {
      'main.ts': `${ZOD}import { action } from './lib'; action('fire', { heat: z.number() });`,
      'lib.ts': `export const action = (name, shape) => server.registerTool('kiln_' + name, { inputSchema: shape }, h);`,
    };
    expect(await outlineOf(files, ['main.ts'])).toEqual(['kiln_fire(heat)']);
  });

  test('a table stands in for a registration that cannot be followed', async () => {
    const files = {
      'load.ts': `for (const tool of await discover()) server.registerTool(tool.name, tool, tool.run);`,
      'fire.ts': `${ZOD}export default { name: 'fire', description: 'Fires.', inputSchema: { heat: z.number() } };`,
    };
    expect(await outlineOf(files)).toEqual(['fire(heat)']);
    expect(await outlineOf(files, ['load.ts'])).toEqual(['unresolved load.ts:1']);
  });

  test('a registry that takes packs and something unknown is reported, and any other registry is not', async () => {
    const code = `package main
func main() {
  reg.Register(&Pack{Name: "fire", Description: "Fires."})
  reg.Register(plugins.Load())
  metrics.Register(plugins.Counter())
}
var reg, metrics = lib.New(), lib.New()
`;
    expect(await outlineOf({ 'main.go': code })).toEqual(['fire(unknown)', 'unresolved main.go:4']);
  });

  test('a pack that is filled in or renamed after it is made has its last name', async () => {
    const code = `${GO}func install(reg Registry, s Server) {
  pack := &Pack{}
  pack.Name = "fire"
  reg.Register(pack)
  tool := mcp.NewTool("draft")
  tool.Name = "cool"
  s.AddTool(tool, nil)
}
`;
    expect(await outlineOf({ 'a.go': code })).toEqual(['cool()', 'fire(unknown)']);
  });

  test('a loop over a module gives what it exports', async () => {
    const files = {
      'main.ts': `import * as all from './tools'; for (const tool of Object.values(all)) server.addTool(tool);`,
      'tools.ts': `export { cool }; export const fire = { name: 'fire' }; const cool = { name: 'cool' }, draft = { name: 'draft' };`,
    };
    expect(await outlineOf(files)).toEqual(['cool()', 'fire()']);
  });

  test('each closure that a helper makes may register its own tool', async () => {
    const code = `${GO}type Args struct { Heat int \`json:"heat"\` }
func fire(c Context, r Request, in Args) (any, any, error) { return nil, nil, nil }
func entry(name string) Entry { return Entry{Install: func(s Server) { mcp.AddTool(s, &mcp.Tool{Name: name}, fire) }} }
func Tools() { keep(entry("gas").Install, entry("wood").Install) }
`;
    expect(await outlineOf({ 'main.go': code.replace('keep(', 'AddTools(') })).toEqual(['gas(heat)', 'wood(heat)']);
  });
});

describe('conditions', () => {
  test('one in a caller counts, and one that the whole server starts under does not', async () => {
    const code = `function admin(s) { s.tool('reset', h); }
      function start(s) { s.tool('fire', h); if (process.env.ADMIN) admin(s); }
      if (process.argv[2] === 'serve') start(server);`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['fire()', '?reset()']);
  });

  test('a flag is a setting, even where its first value is known', async () => {
    const code = `let admin = false; server.tool('fire', h); if (admin) server.tool('reset', h);`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['fire()', '?reset()']);
  });

  test('one that sorts the entries of a table is decided', async () => {
    const code = `${ZOD}for (const row of [{ name: 'a', paged: true }, { name: 'b' }]) {
      const shape = {};
      if (row.paged) shape.page = z.number();
      if (row.paged === true) server.tool(row.name, shape, h); else server.tool(row.name, h);
    }`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['a(page)', 'b()']);
  });

  test('a field that only some paths add is optional', async () => {
    const code = `${GO}func tool(full bool) {
  options := []mcp.ToolOption{mcp.WithString("id", mcp.Required())}
  if full { options = append(options, mcp.WithString("depth", mcp.Required())) }
  mcp.NewTool("get", options...)
}
`;
    expect(await outlineOf({ 'a.go': code })).toEqual(['get(id, depth?)']);
  });

  test('a schema that an environment variable swaps is the usual one, and incomplete', async () => {
    const code = `${ZOD}const schema = process.env.HOSTED === 'true' ? z.object({ url: z.string() }) : z.object({ path: z.string() });
      server.addTool({ name: 'parse', parameters: schema });`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['parse(path, …)']);
  });
});

describe('names and schemas that settings change', () => {
  test('a prefix with a default is that default, and a name with none is unresolved', async () => {
    const code = `const prefix = process.env.PREFIX ?? 'kiln_';
      server.tool(prefix + 'fire', h);
      server.tool(process.env.TOOL_NAME, h);`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['kiln_fire()', 'unresolved a.ts:3']);
  });

  test('a field that a setting adds to every tool is left unchecked', async () => {
    const code = `${ZOD}for (const tool of [{ name: 'fire', description: 'Fires.', inputSchema: { heat: z.number() } }]) {
      server.tool(tool.name, { ...tool.inputSchema, ...(settings.audit && { reason: z.string() }) }, h);
    }`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['fire(heat, …)']);
  });

  test("a project's own converter of zod schemas is taken at its name", async () => {
    const code = `${ZOD}const toJsonSchema = (schema) => walk(schema._def);
      server.setRequestHandler('tools/list', () => ({ tools: [{ name: 'fire', inputSchema: toJsonSchema(z.object({ heat: z.number() })) }] }));`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['fire(heat)']);
  });

  test('an unknown tool given to a Go server is unresolved', async () => {
    const code = `${GO}func install(s Server) {\n  s.AddTool(mcp.NewTool("fire"), nil)\n  s.AddTool(plugins.Load(), nil)\n}\n`;
    expect(await outlineOf({ 'a.go': code })).toEqual(['fire()', 'unresolved a.go:5']);
  });
});

describe('languages', () => {
  test('TypeScript: decorated methods, and TypeBox', async () => {
    const code = `import { Type } from '@sinclair/typebox';
      class Kiln {
        @Tool({ name: 'fire', parameters: Type.Object({ heat: Type.Number(), note: Type.Optional(Type.String()) }) })
        async fire() {}
      }`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['fire(heat, note?)']);
  });

  test('JavaScript: maps, destructuring, array methods and JSON files', async () => {
    const files = {
      'a.mjs': `import extra from './extra.json';
        const tools = new Map();
        const field = ([name, type = 'string']) => [name, { type }];
        Object.entries({ get: [['id']], put: [['id'], ['size', 'number']] }).forEach(([verb, fields]) =>
          tools.set(verb, { name: \`pot_\${verb}\`, inputSchema: { type: 'object', properties: Object.fromEntries(fields.map(field)) } }));
        server.setRequestHandler('tools/list', () => ({ tools: [...tools.values()].concat(extra) }));`,
      'extra.json': [{ name: 'ping', inputSchema: { type: 'object', properties: {} } }],
    };
    expect(await outlineOf(files)).toEqual(['ping()', 'pot_get(id?)', 'pot_put(id?, size?)']);
  });

  test('Python: packages, methods, decorators of the project and typed dictionaries', async () => {
    const files = {
      'studio/__init__.py': 'from .app import *\n',
      'studio/app.py': `from functools import wraps
def served(fn):
    @wraps(fn)
    def wrapper(*args, **kwargs): ...
    return mcp.tool(name=f"kiln_{fn.__name__}")(wrapper)
`,
      'studio/tools.py': `from studio import served
@served
def fire(heat: int, fuel="gas"): ...

class Shelves:
    def __init__(self, server):
        for method in (self.count,):
            server.add_tool(method)
    def count(self, shelf: "int"): ...
`,
    };
    expect(await outlineOf(files)).toEqual(['count(shelf)', 'kiln_fire(heat, fuel?)']);
  });

  test("Go: a builder of the project's own, with type assertions", async () => {
    const code = `${GO}type Param struct { Name string; Schema map[string]any }
func build(name string, params ...Param) mcp.Tool {
  var options []mcp.ToolOption
  for _, param := range params {
    var settings []mcp.PropertyOption
    if required, ok := param.Schema["required"].(bool); ok && required { settings = append(settings, mcp.Required()) }
    options = append(options, mcp.WithString(param.Name, settings...))
  }
  return mcp.NewTool(name, options...)
}
var Get = build("get", Param{"id", map[string]any{"required": true}}, Param{Name: "hue"})
`;
    expect(await outlineOf({ 'a.go': code })).toEqual(['get(id, hue?)']);
  });

  test('TSX, CRLF and a byte-order mark keep their lines', async () => {
    const { catalog } = await extract({
      'a.tsx': `\uFEFFconst page = <b>é😀</b>;\r\n\r\nserver.tool('fire', \`a\r\nb\`, h);\r\n`,
    });
    expect(catalog.packs).toMatchObject([{ name: 'fire', description: 'a\nb', source: { file: 'a.tsx', line: 3 } }]);
  });

  test('a field may have the name of a built-in member', async () => {
    const code = `${ZOD}server.tool('odd', { constructor: z.string(), ['__proto__']: z.string(), type: z.string() }, h);`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['odd(constructor, __proto__, type)']);
  });
});

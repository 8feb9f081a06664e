import { describe, expect, test } from 'vitest';
import { extract, outlineOf } from './support.js';

const ZOD = `import { z } from 'zod';\n`;

const firstPack = async (files) => (await extract(files)).catalog.packs[0];

describe('Go', () => {
  const TYPED = `package main
type FireInput struct { Heat int \`json:"heat"\`; Vent bool \`json:"vent,omitempty"\` }
func fire(ctx Context, request *mcp.CallToolRequest, in FireInput) (*Result, any, error) { return nil, nil, nil }
`;

  test('a group that is given the server is not given an unknown tool', async () => {
    const code = `package main
type Shelf struct { tools []mcp.Tool }
func (shelf *Shelf) AddReadTools(tools ...mcp.Tool) { shelf.tools = append(shelf.tools, tools...) }
func (shelf *Shelf) RegisterTools(s *server.MCPServer) { for _, tool := range shelf.tools { s.AddTool(tool, nil) } }
func main() {
  shelf := &Shelf{}
  shelf.AddReadTools(mcp.NewTool("fire"))
  shelf.RegisterTools(server.NewMCPServer())
}
`;
    expect(await outlineOf({ 'main.go': code })).toEqual(['fire()']);
  });

  test("a tool that is offered to a model's API is not served", async () => {
    const code = `package main
type ToolDefinition struct { Name, Description string; InputSchema any \`json:"input_schema"\` }
var poke = ToolDefinition{Name: "poke", Description: "Pokes.", InputSchema: map[string]any{}}
var fire = &Pack{Name: "fire", Description: "Fires."}
`;
    expect(await outlineOf({ 'main.go': code })).toEqual(['fire(unknown)']);
  });

  test('libraries may wrap the call that adds a tool, and its handler', async () => {
    const code = `${TYPED}func main() {
  traced.RegisterTracedTool(s, &mcp.Tool{Name: "a", Description: "Fires."}, fire)
  mcp.AddTool(s, &mcp.Tool{Name: "b"}, traced.Wrap("b", fire))
  mcp.AddTool(s, &mcp.Tool{Name: "c"}, func(ctx Context, r *Request, in map[string]any) (*Result, any, error) {})
}
`;
    expect(await outlineOf({ 'main.go': code })).toEqual(['a(heat, vent?)', 'b(heat, vent?)', 'c()']);
  });

  test('a reflected schema keeps the changes that are made to it', async () => {
    const code = `${TYPED}func main() {
  schema, _ := jsonschema.For[FireInput](nil)
  schema.Properties["heat"].Enum = []any{900}
  schema.Required = append(schema.Required, "vent")
  mcp.AddTool(s, &mcp.Tool{Name: "fire", InputSchema: schema}, fire)
}
`;
    const { input, fieldSources } = await firstPack({ 'main.go': code });
    expect(input).toEqual({
      type: 'object',
      properties: { heat: { type: 'integer', enum: [900] }, vent: { type: 'boolean' } },
      required: ['heat', 'vent'],
    });
    expect(fieldSources.input.heat).toEqual({ file: 'main.go', line: 2 });
  });

  test('a wrapper with a vague name gives the schema of what it registers, and adds nothing else', async () => {
    const code = `${TYPED}func register(name, text string, handler any) {
  s.AddTool(mcp.NewToolWithRawSchema(name, text, reflector.Of(handler)), nil)
}
func main() {
  register("fire", "Fires.", fire)
  commands.Add("sweep", "Sweeps.", fire)
}
`;
    expect(await outlineOf({ 'main.go': code })).toEqual(['fire(heat, vent?)']);
  });

  test("a project's own map types, and schema structs named by their tags", async () => {
    const code = `package main
type Object map[string]any
type Schema struct { Fields Object \`json:"properties"\`; Needs []string \`json:"required"\` }
var tools = []Object{{"name": "fire", "inputSchema": Schema{Object{"heat": Object{"type": "number"}}, []string{"heat"}}}}
`;
    expect(await outlineOf({ 'main.go': code })).toEqual(['fire(heat)']);
  });

  test('a schema that is copied from structs of the project, and then tidied', async () => {
    const code = `package main
type Property struct { Type string; Items *Property }
func plain(property Property) map[string]any {
  result := map[string]any{"type": property.Type}
  if property.Items != nil { result["items"] = plain(*property.Items) }
  return result
}
func normalizeSchema(schema any) any { return walker.Walk(schema) }
func main() {
  schema := map[string]any{"properties": map[string]any{"heat": plain(Property{Type: "number"})}}
  s.AddTool(&mcp.Tool{Name: "fire", InputSchema: normalizeSchema(schema)}, nil)
}
`;
    const vendored = 'package lib\nfunc Make(name string) Tool { return Tool{Name: name, InputSchema: empty} }\n';
    const { catalog } = await extract({ 'main.go': code, 'vendor/example.com/lib/lib.go': vendored });
    expect(catalog.packs.map(({ input }) => input.properties)).toEqual([{ heat: { type: 'number' } }]);
    expect(catalog.unresolved).toEqual([]);
  });

  test('a list that items are deleted from', async () => {
    const code = `package main
var needs = slices.DeleteFunc([]string{"heat", "vent"}, func(name string) bool { return name == "vent" })
var fire = Tool{Name: "fire", InputSchema: Schema{Properties: map[string]any{"heat": "number", "vent": "bool"}, Required: needs}}
`;
    expect(await outlineOf({ 'main.go': code })).toEqual(['fire(heat, vent?)']);
  });

  test('embedded files, and a copy of their bytes', async () => {
    const code = `package main
//go:embed texts/fire.md
var text string

//go:embed texts/fire.json
var schema []byte

func main() { s.AddTool(mcp.NewToolWithRawSchema("fire"+strconv.Itoa(2), text, append([]byte(nil), schema...)), nil) }
`;
    const files = { 'main.go': code, 'texts/fire.md': 'Fires.', 'texts/fire.json': '{"properties": {"heat": {}}}' };
    expect(await outlineOf(files)).toEqual(['fire2(heat?)']);
    expect((await firstPack(files)).description).toBe('Fires.');
  });
});

describe('JavaScript', () => {
  test('`require` gives whatever a module exports', async () => {
    const files = {
      'main.js': `const Shelf = require('./shelf');
        for (const [name, shape] of Object.entries(require('./shapes'))) server.tool(name, 'Does.', shape, h);
        server.tool(new Shelf().name, 'Stacks.', require('./shapes').fire, h);`,
      'shapes.js': `const { z } = require('zod');
        module.exports = { fire: { heat: z.number() } };
        module.exports.cool = { hours: z.number().optional() };`,
      'shelf.js': `module.exports = class { name = 'stack'; };`,
    };
    expect(await outlineOf(files, ['main.js'])).toEqual(['cool(hours?)', 'fire(heat)', 'stack(heat)']);
  });

  test('names that are respelled, by any pattern that is safe to run', async () => {
    const code = `const noun = 'pot';
      server.tool('get' + noun[0].toUpperCase() + noun.slice(1), h);
      server.tool('mix-wet-clay'.replace(/-/g, '_'), h);
      server.tool('aaaa'.replace(/(a+)+b/, ''), h);`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['getPot()', 'mix_wet_clay()', 'unresolved a.ts:4']);
  });

  test("zod's `unwrap` and `keyof`", async () => {
    const code = `${ZOD}const Pot = z.object({ hue: z.string().optional() });
      server.tool('sort', { hue: Pot.shape.hue.unwrap(), by: Pot.keyof() }, h);`;
    expect((await firstPack({ 'a.ts': code })).input).toEqual({
      type: 'object',
      properties: { hue: { type: 'string' }, by: { type: 'string', enum: ['hue'] } },
      required: ['hue', 'by'],
    });
  });

  test('parts of a converted schema, from a converter under any name', async () => {
    const code = `${ZOD}import convert from 'zod-to-json-schema';
      const Fire = z.object({ heat: z.number(), note: z.any() });
      const root = (convert(Fire, { name: 'fire' }).definitions ?? {})['fire'];
      const inputSchema = { type: 'object', properties: root?.properties ?? {}, required: root?.required ?? [] };
      server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [{ name: 'fire', inputSchema }] }));`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['fire(heat, note?)']);
  });

  test('fields that hold their zod type beside a description', async () => {
    const code = `${ZOD}class Fire extends Tool {
      name = 'fire';
      description = 'Fires.';
      schema = { heat: { type: z.number(), description: 'How hot.' } };
    }`;
    expect((await firstPack({ 'a.ts': code })).input).toEqual({
      type: 'object',
      properties: { heat: { type: 'number', description: 'How hot.' } },
      required: ['heat'],
    });
  });

  test('a cache by class keeps the schemas of its tools apart', async () => {
    const code = `${ZOD}const schemas = new Map();
      class Base {
        install() {
          if (!schemas.has(this.constructor)) schemas.set(this.constructor, z.object(this.shape));
          server.registerTool(this.name, { inputSchema: schemas.get(this.constructor) }, h);
        }
      }
      class Fire extends Base { name = 'fire'; shape = { heat: z.number() }; }
      class Cool extends Base { name = 'cool'; shape = { hours: z.number() }; }
      for (const Kind of [Fire, Cool]) new Kind().install();`;
    expect(await outlineOf({ 'a.ts': code })).toEqual(['cool(hours)', 'fire(heat)']);
  });
});

describe('Python', () => {
  test('models that describe themselves as tools', async () => {
    const code = `class Model(BaseModel):
    @classmethod
    def as_tool(cls):
        return Tool(name=cls.__name__.lower(), description=cls.__doc__, inputSchema=cls.model_json_schema())

class Fire(Model):
    """Fires."""
    model_config = ConfigDict(alias_generator=to_camel)
    peak_heat: int

@server.list_tools()
def tools():
    return [Fire.as_tool()]
`;
    expect(await outlineOf({ 'a.py': code })).toEqual(['fire(peakHeat)']);
    expect((await firstPack({ 'a.py': code })).description).toBe('Fires.');
  });

  test('types that stand for others, and descriptions from the docstring', async () => {
    const code = `PotId = NewType("PotId", str)
class Trays(RootModel[list[int]]): pass

def fire(pot: PotId, trays: Trays, log: FilePath):
    """Fires.

    Args:
        pot (str): The pot,
            once dry.

    Returns:
        log: Not an input.

    :param trays: Which trays.
    """

mcp = FastMCP("kiln", tools=[fire])
`;
    expect((await firstPack({ 'a.py': code })).input.properties).toEqual({
      pot: { type: 'string', description: 'The pot, once dry.' },
      trays: { type: 'array', items: { type: 'integer' }, description: 'Which trays.' },
      log: { type: 'string' },
    });
  });

  test('a command whose options choose from a table of functions', async () => {
    const code = `def fire(heat: int): pass
def mix(clay: str): pass
GROUPS = {"kiln": lambda: [(fire, "kiln_fire")], "clay": lambda: [(mix, "clay_mix")]}

@click.command()
def main(groups):
    for group in groups:
        for action, name in GROUPS[group]():
            mcp.add_tool(action, name=name)

main()
`;
    expect(await outlineOf({ 'a.py': code })).toEqual(['?clay_mix(clay)', '?kiln_fire(heat)']);
  });

  test('a converted schema keeps the changes that are made to it', async () => {
    const code = `class Fire(BaseModel):
    heat: int
    secret: str = ""

schema = Fire.model_json_schema()
schema["properties"].pop("secret")
schema["properties"]["vent"] = {"type": "boolean"}
TOOLS = [Tool(name="fire", inputSchema=schema), Tool(name="raw", inputSchema=Fire.model_json_schema())]
`;
    expect(await outlineOf({ 'a.py': code })).toEqual(['fire(heat, vent?)', 'raw(heat, secret?)']);
  });

  test.each(['from_openapi(spec, client=client)', 'from_fastapi(app)'])('FastMCP.%s is unresolved', async (call) => {
    const code = `from fastmcp import FastMCP
mcp = FastMCP.${call}
models = Models.${call}
@mcp.tool
def fire(heat: int): pass
`;
    expect(await outlineOf({ 'a.py': code })).toEqual(['fire(heat)', 'unresolved a.py:2']);
  });

  test('names from `zip` and the methods of texts', async () => {
    const code = `def do_fire(heat: int): pass
for noun, action in zip(["big pot"], [do_fire]):
    mcp.tool(name=action.__name__.removeprefix("do_") + noun.title().replace(" ", ""))(action)
`;
    expect(await outlineOf({ 'a.py': code })).toEqual(['fireBigPot(heat)']);
  });
});

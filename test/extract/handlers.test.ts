import { expect, test } from 'vitest';
import { extract } from './support.js';

async function fieldsOf(files, pack) {
  const { reads, writes, openOutput } = (await extract(files)).handlerFields(pack);
  return { reads: [...reads].sort(), writes: [...writes].sort(), openOutput };
}

const GO = {
  'packs.go': `package packs
type fireInput struct { Heat int \`json:"heat"\`; Vent bool \`json:"vent,omitempty"\` }
type sensorReply struct { Probe int \`json:"probe"\` }

func Fire() *Pack { return &Pack{Name: "fire", Handler: timed(fire)} }
func Relay() *Pack {
  return &Pack{Name: "relay", Handler: func(ctx Context, call *Call) ([]byte, error) { return http.Get("kiln") }}
}
func Bare() *Pack { return &Pack{Name: "bare", Description: "Has no handler."} }

func timed(next Handler) Handler {
  return func(ctx Context, call *Call) ([]byte, error) { return next(ctx, call) }
}
func fire(ctx Context, call *Call) ([]byte, error) {
  var in fireInput
  if err := json.Unmarshal(call.Input, &in); err != nil { return nil, err }
  var reply sensorReply
  json.Unmarshal(sensor.Read(), &reply)
  out := map[string]any{"peak": reply.Probe}
  if in.Vent { out["vented"] = true }
  return json.Marshal(out)
}
`,
};

test("Go: the input's struct tags and the output's keys, and nothing of other structs in the file", async () => {
  expect(await fieldsOf(GO, 'fire')).toEqual({
    reads: ['heat', 'vent'],
    writes: ['peak', 'vented'],
    openOutput: false,
  });
});

test("a handler that passes on another service's reply has an open output", async () => {
  expect(await fieldsOf(GO, 'relay')).toEqual({ reads: [], writes: [], openOutput: true });
});

test('there is no answer for a pack with no handler, or no such pack', async () => {
  const { handlerFields } = await extract(GO);
  expect([handlerFields('bare'), handlerFields('absent')]).toEqual([undefined, undefined]);
});

test('Go: names given to the methods of the request', async () => {
  const code = `package a
func install() {
  s.AddTool(mcp.NewTool("get"), func(ctx Context, request mcp.CallToolRequest) (*Result, error) {
    return mcp.NewToolResultText(request.GetString("id", "none")), nil
  })
}
`;
  expect((await fieldsOf({ 'a.go': code }, 'get')).reads).toEqual(['id']);
});

test('TypeScript: destructuring, members and helpers', async () => {
  const code = `const reply = (value) => ({ structuredContent: value });
    const depthOf = (input) => input.depth;
    server.tool('get', async (args, extra) => {
      const { id } = args;
      return reply({ size: weigh(id, depthOf(args), extra.signal) });
    });`;
  expect(await fieldsOf({ 'a.ts': code }, 'get')).toEqual({
    reads: ['depth', 'id'],
    writes: ['size'],
    openOutput: false,
  });
});

test('Python: the keys of the dictionary that is returned', async () => {
  const code = '@mcp.tool\ndef get():\n    out = {"size": 1}\n    out["hue"] = "red"\n    return json.dumps(out)\n';
  expect(await fieldsOf({ 'a.py': code }, 'get')).toEqual({ reads: [], writes: ['hue', 'size'], openOutput: false });
});

test('TypeScript: each tool has its own case of a shared switch', async () => {
  const code = `const FIRE = 'fire';
    const tools = [FIRE, 'cool', 'idle'].map((name) => ({ name, inputSchema: {} }));
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
    server.setRequestHandler(CallToolRequestSchema, async (request) => {
      const { name, arguments: args } = request.params;
      try {
        switch (name) {
          case FIRE: { return { structuredContent: { peak: args.heat } }; }
          case 'cool': return { structuredContent: { left: request.params.arguments.hours } };
          default: return relay(args.other);
        }
      } catch (error) { throw error; }
    });`;
  expect(await fieldsOf({ 'a.ts': code }, 'fire')).toEqual({ reads: ['heat'], writes: ['peak'], openOutput: false });
  expect(await fieldsOf({ 'a.ts': code }, 'cool')).toMatchObject({ reads: ['hours'], writes: ['left'] });
  expect((await extract({ 'a.ts': code })).handlerFields('idle')).toBeUndefined();
});

test.each([
  ['if', 'if name == "fire":\n        return {"peak": given["heat"]}\n    return {"left": given.get("hours")}'],
  [
    'match',
    'match name:\n        case "cool":\n            return {"left": given["hours"]}\n        case Names.FIRE:\n            return {"peak": given["heat"]}',
  ],
])('Python: each tool has its own arm of a shared `%s`, also in a helper', async (_kind, arms) => {
  const code = `class Names(str, Enum):
    FIRE = "fire"

@server.list_tools()
def tools():
    return [Tool(name=name, inputSchema={}) for name in ["fire", "cool"]]

def route(name, given):
    ${arms}

@server.call_tool()
def call(name, arguments):
    return route(name, arguments)
`;
  expect(await fieldsOf({ 'a.py': code }, 'fire')).toEqual({ reads: ['heat'], writes: ['peak'], openOutput: false });
});

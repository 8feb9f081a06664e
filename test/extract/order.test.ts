import { expect, test } from 'vitest';
import { outlineOf } from './support.js';

test('a module that is imported for its effect runs before the code that follows', async () => {
  const files = {
    'a.ts': "import { tools } from './table'; import './z';\ntools.forEach((name) => server.tool(name, h));",
    'table.ts': "export const tools = ['fire'];",
    'z.ts': "import { tools } from './table'; tools.push('cool');",
  };
  expect(await outlineOf(files)).toEqual(['cool()', 'fire()']);
});

test("a loop over a module's table also meets what modules that are loaded later add", async () => {
  const files = {
    'a.py':
      'import table, z\ndef fire(): ...\ntable.TOOLS.append(fire)\nfor tool in table.TOOLS:\n    mcp.add_tool(tool)\n',
    'table.py': 'TOOLS = []\ndef tool(fn):\n    TOOLS.append(fn)\n',
    'z.py': 'from table import tool\n@tool\ndef cool(hours: int): ...\n',
  };
  expect(await outlineOf(files)).toEqual(['cool(hours)', 'fire()']);
});

test('a base class that is called by name is given the instance', async () => {
  const code = `class Base:
    def __init__(self): self.name = self.title()
class Fire(Base):
    def __init__(self): Base.__init__(self)
    def title(self): return "fire"
@server.list_tools()
def tools(): return [Tool(name=Fire().name, inputSchema={})]
`;
  expect(await outlineOf({ 'a.py': code })).toEqual(['fire()']);
});

test('a wrapper that cannot be followed is known by taking what registerTool does', async () => {
  const code = `import { z } from 'zod';
export function add(context) { context.studioTool('fire', { description: 'Fires.', inputSchema: { heat: z.number() } }, () => 1); }`;
  expect(await outlineOf({ 'a.ts': code })).toEqual(['fire(heat)']);
});

test('a model that the project turns into a schema itself may get more fields', async () => {
  const code = `class Args(BaseModel):
    heat: int
class ToolSpec(BaseModel):
    name: str
def fire(): ...
spec = ToolSpec(name="fire", description="Fires.", input_model=Args, fn=fire)
`;
  expect(await outlineOf({ 'a.py': code })).toEqual(['fire(heat, …)']);
});

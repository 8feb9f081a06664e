// What the catalog says of itself.
import type { Cue } from './cue.js';

const server = (name: string): Record<string, string> => ({
  'server.py': `mcp = FastMCP("kiln")\n\n@mcp.tool()\ndef kiln_fire(): ...\n\n@mcp.tool(name=${name})\ndef cool(): ...\n`,
  'README.md': 'It ships 9 tools.',
});

export const unreadRegistration: Cue = {
  id: 'unread-registration',
  effect: 'freezes',
  strength: 'proof',
  reason: 'a registration could not be read, so the catalog may lack a tool',
  fires: ({ known: { catalog } }) => catalog !== undefined && catalog.unresolved.length > 0,
  examples: { fires: [server('os.environ["NAME"]')], silent: [server('"kiln_cool"')] },
};

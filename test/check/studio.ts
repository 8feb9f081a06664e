import { lines } from '../support/pottery.js';

/** A TypeScript server. `tools` gives each tool's required inputs. */
export const tsServer = (tools) =>
  lines(
    "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';",
    "import { z } from 'zod';",
    "const server = new McpServer({ name: 'studio', version: '1.0.0' });",
    ...registrations(tools),
  );

export const registrations = (tools) =>
  Object.entries(tools).map(
    ([name, inputs]) =>
      `server.registerTool('${name}', { inputSchema: { ${inputs.map((it) => `${it}: z.string()`).join(', ')} } }, run);`,
  );

export const pyServer = (tools) =>
  lines(
    'from mcp.server.fastmcp import FastMCP',
    'mcp = FastMCP("studio")',
    ...Object.entries(tools).map(
      ([name, inputs]) =>
        `@mcp.tool()\ndef ${name}(${inputs.map((it) => `${it}: str`).join(', ')}) -> str:\n    return run()`,
    ),
  );

/** A page with an entry for each tool. */
export const reference = (tools) =>
  lines(
    '## Tools',
    '',
    ...Object.entries(tools).flatMap(([name, inputs]) => [
      `- \`${name}\``,
      ...inputs.map((it) => `  - \`${it}\` (string, required)`),
    ]),
  );

export const KILN = { get_status: ['kiln'], kiln_load: ['shelf'], kiln_fire: [] };
export const GLAZE = { get_status: ['bucket'], glaze_mix: ['hue'] };

/** Two servers with right docs, which both have a `get_status`. */
export const STUDIO = {
  'README.md': '# Studio\n',
  'servers/kiln/pyproject.toml': '[project]\nname = "kiln"\n',
  'servers/kiln/server.py': pyServer(KILN),
  'servers/kiln/README.md': reference(KILN),
  'servers/glaze/package.json': { name: 'glaze' },
  'servers/glaze/src/server.ts': tsServer(GLAZE),
  'servers/glaze/README.md': reference(GLAZE),
};

export const told = ({ findings }) =>
  findings.map(({ server = 'all', file, line, rule, token }) => `${server} ${file}:${line} ${rule} ${token}`.trim());

export const packsOf = ({ packs }) => packs.map(({ server, name }) => (server ? `${server}/${name}` : name));

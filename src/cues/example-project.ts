// For the examples of cues that need a server's source.

/** A project whose catalog was `before.py`, where that is given. */
export const project = (readme: string, code = '', before?: string): Record<string, string> => {
  const server = (rest: string): string => `mcp = FastMCP("kiln")\n@mcp.tool()\ndef kiln_fire(): ...\n${rest}\n`;
  return { 'README.md': readme, 'server.py': server(code), ...(before && { 'before.py': server(before) }) };
};

export const tool = (signature: string): string => `@mcp.tool()\ndef ${signature}: ...`;

export const BUILT_NAME = '@mcp.tool(name=os.environ["NAME"])\ndef cool(): ...';

/** A server that reads two variables, parses `--port`, and offers a prompt and a resource. */
export const project = (readme: string, more: Record<string, string> = {}): Record<string, string> => ({
  'README.md': readme,
  'pyproject.toml':
    '[project]\nname = "kiln-mcp"\nscripts = { kiln-mcp = "server:main" }\ndependencies = [\n  "clay-sdk>=1",\n]\n',
  'server.py': [
    '@mcp.tool()\ndef kiln_fire(): ...',
    '@mcp.prompt()\ndef plan_firing(): ...',
    '@mcp.resource("kiln://log")\ndef log(): ...',
    'os.getenv("KILN_API_KEY")\nos.getenv("KILN_MODE", "bisque")\nparser.add_argument("--port")\n',
  ].join('\n'),
  ...more,
});

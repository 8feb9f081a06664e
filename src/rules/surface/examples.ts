import type { RuleExample } from '../definition.js';

/** A small server, by its lines of Python besides its one tool. */
export function onServer(
  title: string,
  code: string[],
  docs: string[] | Record<string, string>,
  ...messages: string[]
): RuleExample {
  const files = {
    'pyproject.toml': '[project]\nname = "kiln-mcp"\nversion = "1.2.0"\nscripts = { kiln-mcp = "server:main" }\n',
    'server.py': ['@mcp.tool()', 'def kiln_fire(): ...', ...code, ''].join('\n'),
    ...(Array.isArray(docs) ? { 'README.md': `${docs.join('\n')}\n` } : docs),
  };
  return { title, files, config: { source: 'server.py' }, messages };
}

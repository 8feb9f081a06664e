import { stringify } from 'smol-toml';
import type { Start } from './launch.js';
import type { ClientView } from './model.js';
import { shellWord } from './shell-word.js';

/** The same start, as each common client is told of it. */
export function clientViews({ name, command, env }: Start): ClientView[] {
  const [program, ...args] = command;
  const entry = { command: program, args, ...(Object.keys(env).length > 0 && { env }) };
  const json = (data: object): string => JSON.stringify(data, null, 2);
  const common = json({ mcpServers: { [name]: entry } });
  // The name goes first, since --env takes every word up to the next flag.
  const variables = Object.entries(env).flatMap(([key, value]) => ['--env', `${key}=${value}`]);
  const line = ['claude', 'mcp', 'add', name, ...variables, '--', ...command].map(shellWord).join(' ');
  return [
    { client: 'Claude Code', place: 'Shell', code: line },
    { client: 'Claude Desktop', place: 'claude_desktop_config.json', code: common },
    { client: 'Cursor', place: '.cursor/mcp.json', code: common },
    { client: 'VS Code', place: '.vscode/mcp.json', code: json({ servers: { [name]: { type: 'stdio', ...entry } } }) },
    { client: 'Codex', place: '~/.codex/config.toml', code: stringify({ mcp_servers: { [name]: entry } }).trim() },
    { client: 'Gemini CLI', place: '~/.gemini/settings.json', code: common },
  ];
}

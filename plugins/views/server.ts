import { relativePath } from '../../src/base/paths.js';
import type { Config } from '../../src/config/load.js';
import { looksSecret } from '../../src/mcp/secrets.js';
import { SCRATCH, VARIABLE } from '../../src/mcp/variables.js';
import type { ServerView, Setting } from './recipe-model.js';

const variableFor = (key: string): string => `\${${key.replace(/^-+/, '').replace(/\W/g, '_').toUpperCase()}}`;

/** A secret that is typed into the config is not published: the reader's script reads a variable in its place. */
function withoutSecret(key: string, value: string): string {
  if (!looksSecret(key)) return value;
  return value.includes('${') ? value.replace(VARIABLE, '${$1}') : variableFor(key);
}

function argumentsWithoutSecrets(command: string[]): string[] {
  return command.map((word, index) => {
    const [, key, value] = /^([\w-]+)=(.*)$/s.exec(word) ?? [];
    if (key) return `${key}=${withoutSecret(key, value!)}`;
    const flag = /^-[\w-]+$/.exec(command[index - 1] ?? '')?.[0];
    return flag && !word.startsWith('-') ? withoutSecret(flag, word) : word;
  });
}

function settingOf(template: string): Setting {
  const pieces: Setting = [];
  let end = 0;
  for (const { 0: written, 1: variable = '', 2: fallback, index } of template.matchAll(VARIABLE)) {
    const piece = { variable, fallback: looksSecret(variable) ? undefined : fallback };
    pieces.push(template.slice(end, index), variable === SCRATCH ? { scratch: true } : piece);
    end = index + written.length;
  }
  return [...pieces, template.slice(end)].filter((piece) => piece !== '');
}

function settingsOf(entries: Record<string, string> = {}): Record<string, Setting> {
  return Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, settingOf(withoutSecret(key, value))]));
}

/** How a reader's script reaches the configured server. */
export function serverView({ server, root, home }: Config): ServerView | undefined {
  if (!server) return undefined;
  const { command, env, url = '', headers } = server;
  if (command) {
    const folder = home === root ? undefined : relativePath(root, home);
    return { command: argumentsWithoutSecrets(command).map(settingOf), env: settingsOf(env), folder };
  }
  const address = url.replace(
    /(?<=[?&])([\w-]+)=([^&#]*)/g,
    (_parameter, key: string, value: string) => `${key}=${withoutSecret(key, value)}`,
  );
  return { url: settingOf(address), headers: settingsOf(headers), isSse: /\/sse\/?(\?|$)/.test(url) };
}

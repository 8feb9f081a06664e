import type { Config } from '../config/load.js';
import type { ServerConfig } from '../config/server.js';

/** `${NAME}` or `${NAME:-default}`. */
export const VARIABLE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
export const SCRATCH = 'scratch';

/** The variables with no default that are unset or empty. CI gives a pull request from a fork its secrets empty. */
export function absentVariables({ command = [], url = '', env = {}, headers = {} }: ServerConfig): string[] {
  const templates = [...command, url, ...Object.values(env), ...Object.values(headers)];
  const needed = templates
    .flatMap((template) => [...template.matchAll(VARIABLE)])
    .flatMap(([, name, fallback]) => (name === SCRATCH || fallback !== undefined ? [] : [name!]));
  return [...new Set(needed)].filter((name) => !process.env[name]);
}

export function describeAbsent(names: readonly string[]): string {
  return `${names.join(', ')} ${names.length === 1 ? 'is' : 'are'} unset or empty`;
}

/** A clause, where the server lacks variables and the config says to go on without it. */
export function whyUnavailable({ server, live: { whenUnavailable = 'fail' } }: Config): string | undefined {
  const absent = server && whenUnavailable !== 'fail' ? absentVariables(server) : [];
  return absent.length > 0 ? describeAbsent(absent) : undefined;
}

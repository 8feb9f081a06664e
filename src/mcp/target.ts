import { FileError } from '../base/errors.js';
import type { Config } from '../config/load.js';
import type { ServerConfig } from '../config/server.js';
import { absentVariables, describeAbsent, SCRATCH, VARIABLE } from './variables.js';
import { createMask, looksSecret, worthHiding, type Mask, type Secret } from './secrets.js';

export interface CommandTarget {
  command: string[];
  env: Record<string, string>;
  folder: string;
}

export interface UrlTarget {
  url: URL;
  headers: Record<string, string>;
}

/** A server's config with its variables filled in. */
export type Target = (CommandTarget | UrlTarget) & {
  /** The command or the address as the config writes it. */
  label: string;
  mask: Mask;
};

/** Fills in `${NAME}`, `${NAME:-default}` and `${scratch}`, and keeps what must not be shown. */
class Expander {
  readonly secrets: Secret[];

  constructor(
    private readonly file: string,
    private readonly scratch: string,
    /** What a variable that is not set gives. Without it, that is an error. */
    private readonly unset?: string,
  ) {
    // Its path differs in each run, and may name the user.
    this.secrets = [{ name: SCRATCH, value: scratch }];
  }

  text(template: string, key: string): string {
    return template.replace(VARIABLE, (_written, name: string, fallback?: string) => {
      if (name === SCRATCH) return this.scratch;
      const value = process.env[name] ?? this.unset;
      if (!value && fallback !== undefined) return fallback;
      if (value === undefined)
        throw new FileError(
          this.file,
          `"server.${key}" reads the variable ${name}, which is not set. "live.whenUnavailable" lets a build go on without it.`,
        );
      this.hide(name, value.trim(), looksSecret(name) || looksSecret(key) || key.startsWith('headers.'));
      return value;
    });
  }

  entries(templates: Record<string, string> = {}, group: 'env' | 'headers'): Record<string, string> {
    const entries = Object.entries(templates).map(([key, template]) => {
      // A secret that is typed into the config is a secret all the same.
      if (looksSecret(key) && !template.includes('${'))
        this.hide(key, template.replace(/^(Bearer|Basic) /i, ''), false);
      return [key, this.text(template, `${group}.${key}`)] as const;
    });
    return Object.fromEntries(entries);
  }

  url(template: string): URL {
    const url = URL.parse(this.text(template, 'url'));
    if (!url || !/^https?:$/.test(url.protocol))
      throw new FileError(this.file, '"server.url" must be an http or https address.');
    if (url.password) throw new FileError(this.file, '"server.url" holds a password. Send it in "server.headers".');
    for (const [key, value] of url.searchParams) if (looksSecret(key)) this.hide(key, value, true);
    return url;
  }

  private hide(name: string, value: string, isNamedSecret: boolean): void {
    const isKnown = this.secrets.some((secret) => secret.value === value);
    if (!isKnown && worthHiding(value, isNamedSecret)) this.secrets.push({ name, value });
  }
}

export function resolveTarget(server: ServerConfig, { home, file = 'config', live }: Config, scratch: string): Target {
  const absent = absentVariables(server);
  if (live.whenUnavailable === 'fail' && absent.length > 0) {
    throw new FileError(file, `The server cannot be used: ${describeAbsent(absent)}.`);
  }
  // No recipe runs without the variables, but many servers list their tools all the same.
  const expand = new Expander(file, scratch, live.whenUnavailable && '');
  const target = server.command
    ? {
        command: server.command.map((part) => expand.text(part, 'command')),
        env: expand.entries(server.env, 'env'),
        folder: home,
      }
    : { url: expand.url(server.url!), headers: expand.entries(server.headers, 'headers') };
  return { ...target, label: server.command?.join(' ') ?? server.url!, mask: createMask(expand.secrets) };
}

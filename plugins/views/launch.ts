import { posix } from 'node:path';
import { own } from '../../src/base/json.js';
import type { Catalog } from '../../src/catalog/model.js';
import type { Launch, Program } from '../../src/catalog/surface.js';
import type { Config } from '../../src/config/load.js';
import { looksSecret } from '../../src/mcp/secrets.js';
import { SCRATCH, VARIABLE } from '../../src/mcp/variables.js';
import type { SiteOptions } from '../preset/options.js';
import type { Edition } from '../versions/editions.js';

/** What a client starts, with `<…>` where the reader must fill something in. */
export interface Start {
  /** The server's key in a client's config. */
  name: string;
  command: string[];
  env: Record<string, string>;
}

const CLONE = '<path to the clone>';

const shortName = (name: string): string => posix.basename(name.replace(/\/v\d+$/, ''));

/** Whether a word of the config's command names the program, or its file. */
function isProgram(word: string, { name, entry }: Program): boolean {
  return word === name || `/${entry}`.endsWith(`/${posix.normalize(word)}`);
}

function programOf({ name, programs }: Launch, configured: string[]): Program | undefined {
  return (
    programs.find((program) => configured.some((word) => isProgram(word, program))) ??
    programs.find((program) => /mcp/i.test(program.name)) ??
    programs.find((program) => program.name === shortName(name)) ??
    (programs.length === 1 ? programs[0] : undefined)
  );
}

/** The page of a frozen version installs that `release`, and not the latest. */
function commandOf(launch: Launch, program: Program, release?: string): string[] | undefined {
  const { registry, name, programs, source } = launch;
  const spec = release ? `${name}@${release}` : name;
  const folder = posix.dirname(source.file);
  if (registry === 'npm') {
    if (launch.private) return ['node', posix.join(CLONE, program.entry)];
    const isDefault = programs.length === 1 || program.name === shortName(name);
    return isDefault ? ['npx', '-y', spec] : ['npx', '-y', '-p', spec, program.name];
  }
  if (registry === 'pypi') {
    if (launch.private) return ['uv', 'run', '--directory', posix.join(CLONE, folder), program.name];
    return program.name === name ? ['uvx', spec] : ['uvx', '--from', spec.replace('@', '=='), program.name];
  }
  if (registry !== 'go') return undefined;
  const path = posix.relative(folder, program.entry);
  // A module whose path names no host cannot be fetched.
  if (launch.private || !/^[^/]+\./.test(name)) return ['go', '-C', posix.join(CLONE, folder), 'run', `./${path}`];
  return ['go', 'run', `${posix.join(name, path)}@latest`];
}

/** The catalog knows no subcommands or folders, but the config's command shows them. Its flags serve the recipes. */
function leadingArguments(configured: string[], program: Program): string[] {
  const index = configured.findLastIndex((word) => isProgram(word, program));
  const after = index < 0 ? [] : configured.slice(index + 1);
  const end = after.findIndex((word) => word.startsWith('-'));
  return after
    .slice(0, end < 0 ? undefined : end)
    .map((word) => word.replace(VARIABLE, (_all, name) => (name === SCRATCH ? '<folder>' : `<${name}>`)));
}

function packageCommand({ catalog: { launch, flags }, config: { server }, version }: Edition): string[] | undefined {
  const configured = server?.command ?? [];
  for (const candidate of launch ?? []) {
    const program = programOf(candidate, configured);
    const command = program && commandOf(candidate, program, version && candidate.version);
    if (!command) continue;
    const required = (flags ?? []).filter((flag) => flag.required && !flag.env);
    const given = required.flatMap(({ name, takesValue }) =>
      takesValue === false ? [name] : [name, `<${name.replace(/^-+/, '')}>`],
    );
    return [...command, ...leadingArguments(configured, program), ...given];
  }
  return undefined;
}

/** What the source requires, each key that has no default, and what the config itself has to pass on. */
function neededVariables({ env, flags }: Catalog, { server }: Config): string[] {
  const isPassed = (name: string): boolean => /\$\{(?!scratch\})\w+\}/.test(server?.env?.[name] ?? '');
  const variables = (env ?? []).filter(
    ({ name, required, isPrefix, default: fallback }) =>
      !isPrefix && (required || isPassed(name) || (!server && fallback === undefined && looksSecret(name))),
  );
  const ofFlags = (flags ?? []).flatMap((flag) => (flag.required && flag.env) || []);
  return [...variables.map(({ name }) => name), ...ofFlags];
}

/** Undefined where neither the site's options nor a manifest says how the server starts. */
export function startOf(edition: Edition, { launch }: SiteOptions): Start | undefined {
  const { catalog, config, server = '' } = edition;
  const command = (Array.isArray(launch) ? launch : own(launch, server)) ?? packageCommand(edition);
  if (!command) return undefined;
  const name = shortName(config.name ?? catalog.launch?.[0]?.name ?? command[0]!).replace(/[^\w-]+/g, '-');
  const env = Object.fromEntries(neededVariables(catalog, config).map((variable) => [variable, `<${variable}>`]));
  return { name, command, env };
}

import { statSync } from 'node:fs';
import { isAbsolute, posix, resolve } from 'node:path';
import { FileError } from '../base/errors.js';
import { globFrom } from '../base/globs.js';
import { relativePath } from '../base/paths.js';
import { detectCookbook } from './cookbook.js';
import { DEFAULT_DOCS } from './default-docs.js';
import type { ConfigValues, ServerEntry } from './schema.js';

/** A config with its defaults filled in. All its paths are relative to the root, a server's too. */
export interface Config extends Omit<ConfigValues, 'docs' | 'servers'> {
  docs: string[];
  /** The project's folder. Absolute. */
  root: string;
  /** The server's own folder, which is the root unless the project has several. Absolute. */
  home: string;
  /** Relative to the root. Undefined where the config did not come from a file. */
  file?: string;
  /** The project has no config, so all of this was detected. */
  isDetected?: true;
  /** Of one server among several. */
  name?: string;
  /** Where there are several, this config has no registry of its own, and its `docs` are the shared pages. */
  servers?: Config[];
  /** Why detection could read no tool of this server. */
  unread?: { file: string; line: number; reason: string };
}

export const serversOf = (config: Config): Config[] => config.servers ?? [config];

/** A server's folder, relative to the root, as the start of a path: empty, or with a closing slash. */
export const prefixOf = ({ root, home }: Config): string => (home === root ? '' : `${relativePath(root, home)}/`);

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

/** The entry with its paths relative to the project's root. */
function rebase({ root: folder, ...entry }: ServerEntry, root: string): Omit<ServerEntry, 'root'> {
  const start = relativePath(root, folder);
  const path = (given: string): string => (isAbsolute(given) ? given : posix.join(start, given));
  const globs = (given: string[]): string[] => given.map((glob) => globFrom(root, start, glob));
  const { source, snapshot, docs, reference, cookbook = detectCookbook(resolve(root, folder)) } = entry;
  return {
    ...entry,
    source: source && globs(source),
    snapshot: snapshot && path(snapshot),
    docs: docs && globs(docs),
    history: globs(entry.history),
    reference: reference && (reference.includes('generated') ? reference : globs(reference)),
    cookbook: cookbook && path(cookbook),
    counts: mapValues(entry.counts, (count) => ({ ...count, files: globs(count.files) })),
    repos: mapValues(entry.repos, path),
    overrides: entry.overrides.map((override) => ({ ...override, files: globs(override.files) })),
  };
}

/** A server has what the top of the config says, and adds its own. Its `docs` are empty until they are detected. */
function placeServer(top: Config, name: string, entry: ServerEntry): Config {
  const home = resolve(top.root, entry.root);
  if (!statSync(home, { throwIfNoEntry: false })?.isDirectory())
    throw new FileError(top.file ?? 'config', `The root of the server "${name}", ${entry.root}, is not a folder.`);
  const own = rebase(entry, top.root);
  return {
    ...top,
    ...own,
    name,
    home,
    docs: own.docs ?? [],
    history: [...top.history, ...own.history],
    reference: own.reference ?? top.reference,
    ambient: {
      inputs: [...top.ambient.inputs, ...own.ambient.inputs],
      outputs: [...top.ambient.outputs, ...own.ambient.outputs],
    },
    allow: [...top.allow, ...own.allow],
    counts: { ...top.counts, ...own.counts },
    siteUrl: own.siteUrl ?? top.siteUrl,
    repos: { ...top.repos, ...own.repos },
    records: [...top.records, ...own.records],
    rules: { ...top.rules, ...own.rules },
    overrides: [...top.overrides, ...own.overrides],
    live: own.live ?? top.live,
    decks: own.decks ?? top.decks,
  };
}

export function placeConfig(
  { servers, docs = DEFAULT_DOCS, ...values }: ConfigValues,
  root: string,
  file?: string,
): Config {
  const top = { ...values, docs, cookbook: values.cookbook ?? detectCookbook(root), root, home: root, file };
  if (!servers) return top;
  const placed = Object.entries(servers).map(([name, entry]) => placeServer(top, name, entry));
  // A server whose folder is the root has the cookbook that lies there.
  const cookbook = placed.some((server) => server.cookbook === top.cookbook) ? undefined : top.cookbook;
  return { ...top, cookbook, servers: placed };
}

// What a config means to have read, and a search for files would pass over in silence.
import { extname } from 'node:path';
import type { FileError } from '../base/errors.js';
import { findFiles, globMatcher, mayMatchBelow, searchFiles } from '../base/globs.js';
import { readTextFile } from '../base/text-file.js';
import { DEFAULT_DOCS } from '../config/default-docs.js';
import { prefixOf, type Config } from '../config/place.js';
import { atLine, type Finding } from '../verdicts/model.js';

function missed(file: string, line: number, token: string, message: string): Finding {
  return { rule: 'unreadable-file', severity: 'warning', ...atLine({ file, line }), subject: '', token, message };
}

function lineOfEntry(config: Config, entry: string): number {
  if (config.file === undefined) return 1;
  const source = readTextFile(config.root, config.file);
  const [prefix, name] = [prefixOf(config), config.name];
  const written = entry.startsWith(prefix) ? entry.slice(prefix.length) : entry;
  return source.lineAt(Math.max(0, source.text.indexOf(written, name ? source.text.indexOf(name) : 0)));
}

/** The files that a key's entries match, and a finding for each entry that matches none and for each obstacle. */
export function searchEntries(config: Config, key: 'source' | 'docs'): { files: string[]; missed: Finding[] } {
  const { root, file = 'packdocs.config.yaml', isDetected } = config;
  const globs = config[key] ?? [];
  const obstacles = new Map<string, FileError>();
  const files = searchFiles(root, globs, (obstacle) => obstacles.set(obstacle.file, obstacle));

  const [exclusions, entries] = [true, false].map((sign) => globs.filter((glob) => glob.startsWith('!') === sign));
  // A link without an extension may have led to a folder.
  const isMeant = (glob: string, path: string): boolean =>
    globMatcher(root, [glob, ...exclusions!])(path) ||
    (extname(path) === '' &&
      mayMatchBelow(root, glob, path) &&
      !globMatcher(
        root,
        exclusions!.map((it) => it.slice(1)),
      )(path));
  const met = [...obstacles.values()].filter((obstacle) => entries!.some((glob) => isMeant(glob, obstacle.file)));

  // A file that links give two paths is found under one of them only, so an entry that seems idle is tried alone.
  const isIdle = (glob: string): boolean =>
    !files.some(globMatcher(root, [glob])) &&
    !met.some((it) => isMeant(glob, it.file)) &&
    findFiles(root, [glob]).length === 0;
  const mayBeIdle = !isDetected && globs !== DEFAULT_DOCS && !(entries!.length === 1 && files.length > 0);
  const idle = mayBeIdle ? entries!.filter(isIdle) : [];
  return {
    files,
    missed: [
      ...met.map((it) => missed(it.file, 1, '', `${it.reason} Whatever "${key}" should match there was not read.`)),
      ...idle.map((glob) =>
        missed(file, lineOfEntry(config, glob), glob, `The "${key}" entry ${glob} matches no file.`),
      ),
    ],
  };
}

export const missedSources = (config: Config): Finding[] => searchEntries(config, 'source').missed;

import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { PackdocsError } from '../base/errors.js';
import { findFiles, globMatcher, isFile } from '../base/globs.js';
import { isInside, relativePath } from '../base/paths.js';
import type { Config } from '../config/load.js';
import { findRecipeFiles } from '../recipes/files.js';
import type { RuleId } from '../verdicts/model.js';

const IS_PAGE = /\.mdx?$/i;
const WHOLE_PROJECT_RULES: readonly RuleId[] = ['undocumented', 'unresolved-registration'];
const LIVE_RULES: readonly RuleId[] = ['recipe-failed', 'server-mismatch'];

/** What one run looks at. */
export interface Scope {
  /** The files that were asked for; undefined for the whole project. */
  only?: string[];
  docs: string[];
  live: boolean;
  /** Whether this run would have found drift of this rule in this file. If not, its absence proves nothing. */
  covers(rule: RuleId, file: string): boolean;
}

/** The shell resolves links in the working folder, which the root as given may still hold. */
function underRoot(root: string, path: string): string {
  if (isInside(root, path)) return relativePath(root, path);
  const [realRoot, realPath] = [realpathSync(root), realpathSync(resolve(root, path))];
  return isInside(realRoot, realPath) ? relativePath(realRoot, realPath) : relativePath(root, path);
}

/** A file, the pages in a folder, or the matches of a glob that no shell expanded. */
function expand(root: string, path: string): string[] {
  if (!existsSync(resolve(root, path))) {
    const matches = findFiles(root, [path]);
    if (matches.length === 0) throw new PackdocsError(`The file ${relativePath(root, path)} does not exist.`);
    return matches;
  }
  const file = underRoot(root, path);
  if (isFile(resolve(root, file))) return [file];
  const pages = findFiles(resolve(root, file), ['**/*.{md,mdx}']).map((page) =>
    relativePath(root, resolve(root, file, page)),
  );
  if (pages.length === 0) throw new PackdocsError(`The folder ${file} holds no Markdown file.`);
  return pages;
}

/** A commit hook names every changed file. The registry's own source, read as a doc, would give false errors. */
function withoutRegistry({ root, docs, source = [] }: Config, files: readonly string[]): string[] {
  const [isDoc, isSource] = [globMatcher(root, docs), globMatcher(root, source)];
  const kept = files.filter((file) => IS_PAGE.test(file) || isDoc(file) || !isSource(file));
  if (kept.length > 0) return kept;
  throw new PackdocsError(`${files[0]} is the registry's source, not a doc. Run the check with no files.`);
}

/** The pages under `reference` and the advice in a recipe are docs too. */
function allDocs(config: Config): string[] {
  const { root, docs, reference } = config;
  const exclusions = docs.filter((glob) => glob.startsWith('!'));
  const entries = reference && !reference.includes('generated') ? findFiles(root, [...reference, ...exclusions]) : [];
  const pages = findFiles(root, docs);
  if (pages.length === 0) throw new PackdocsError(`No docs match ${docs.join(', ')} in ${root}.`);
  return [...new Set([...pages, ...entries.filter((file) => IS_PAGE.test(file)), ...findRecipeFiles(config)])];
}

export function defineScope(config: Config, { files, live = false }: { files?: string[]; live?: boolean }): Scope {
  const { root } = config;
  const asked = files?.length ? new Set(files.flatMap((file) => expand(root, file))) : undefined;
  const only = asked && withoutRegistry(config, [...asked]);
  const docs = only ?? allDocs(config);
  return {
    only,
    docs,
    live,
    covers(rule, file) {
      if (LIVE_RULES.includes(rule) && !(live && config.server)) return false;
      if (rule === 'wrong-site-url' && !config.siteUrl) return false;
      return !asked || (asked.has(file) && !WHOLE_PROJECT_RULES.includes(rule));
    },
  };
}

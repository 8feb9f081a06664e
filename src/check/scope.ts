import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { PackdocsError } from '../base/errors.js';
import { findFiles, isFile } from '../base/globs.js';
import { relativePath } from '../base/paths.js';
import type { Config } from '../config/load.js';
import { findRecipeFiles } from '../recipes/files.js';
import type { RuleId } from '../verdicts/model.js';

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

function expand(root: string, path: string): string[] {
  const file = relativePath(root, path);
  if (!existsSync(resolve(root, file))) throw new PackdocsError(`The file ${file} does not exist.`);
  if (isFile(resolve(root, file))) return [file];
  const pages = findFiles(resolve(root, file), ['**/*.{md,mdx}']).map((page) =>
    relativePath(root, resolve(root, file, page)),
  );
  if (pages.length === 0) throw new PackdocsError(`The folder ${file} holds no Markdown file.`);
  return pages;
}

/** The advice in a recipe is docs too. */
function allDocs(config: Config): string[] {
  const { root, docs } = config;
  const pages = findFiles(root, docs);
  if (pages.length === 0) throw new PackdocsError(`No docs match ${docs.join(', ')} in ${root}.`);
  return [...new Set([...pages, ...findRecipeFiles(config)])];
}

export function defineScope(config: Config, { files, live = false }: { files?: string[]; live?: boolean }): Scope {
  const { root } = config;
  const asked = files?.length ? new Set(files.flatMap((file) => expand(root, file))) : undefined;
  const only = asked && [...asked];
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

import { existsSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isFile } from '../base/disk.js';
import { PackdocsError } from '../base/errors.js';
import { findFiles, globMatcher } from '../base/globs.js';
import { formatBytes, LIMITS } from '../base/limits.js';
import { isPage } from '../base/page-formats.js';
import { isInside, relativePath } from '../base/paths.js';
import { DEFAULT_DOCS, MARKDOWN_GLOB } from '../config/default-docs.js';
import type { Config } from '../config/load.js';
import { whyUnavailable } from '../mcp/variables.js';
import { findRecipeFiles } from '../recipes/files.js';
import type { Finding, RuleId } from '../verdicts/model.js';
import { searchEntries } from './missed-files.js';
import { pageBinder } from './servers/bind.js';

const WHOLE_PROJECT_RULES: readonly RuleId[] = ['undocumented', 'unresolved-registration'];
const LIVE_RULES: readonly RuleId[] = ['recipe-failed', 'server-mismatch'];

export interface ScopeOptions {
  /** Check only these files, given relative to the root or absolute. Whole-project rules are then skipped. */
  files?: string[];
  /** Pages to check besides the config's, and pages of the config's to leave out. Paths from the root, not globs. */
  alsoDocs?: string[];
  notDocs?: string[];
  /** Also run the recipes on the configured server. */
  live?: boolean;
  server?: string;
}

/** What one run looks at. */
export interface Scope {
  /** The files that were asked for; undefined for the whole project. */
  only?: string[];
  /** The one of several servers that was asked for. */
  server?: string;
  docs: string[];
  /** The entries of `docs` that match nothing, and what stood in the way of the search. */
  missed: Finding[];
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
  const pages = findFiles(resolve(root, file), [MARKDOWN_GLOB]).map((page) =>
    relativePath(root, resolve(root, file, page)),
  );
  if (pages.length === 0) throw new PackdocsError(`The folder ${file} holds no Markdown file.`);
  return pages;
}

const withItsServers = (config: Config): Config[] => [config, ...(config.servers ?? [])];

/** A commit hook names every changed file. The registry's own source, read as a doc, would give false errors. */
function withoutRegistry(config: Config, files: readonly string[]): string[] {
  const matcherOf = (key: 'docs' | 'source'): ((file: string) => boolean) => {
    const matchers = withItsServers(config).map((it) => globMatcher(it.root, it[key] ?? []));
    return (file) => matchers.some((matches) => matches(file));
  };
  const [isDoc, isSource] = [matcherOf('docs'), matcherOf('source')];
  const kept = files.filter((file) => isPage(file) || isDoc(file) || !isSource(file));
  if (kept.length > 0) return kept;
  throw new PackdocsError(`${files[0]} is the registry's source, not a doc. Run the check with no files.`);
}

/** The pages under `reference` and the advice in a recipe are docs too. */
function morePagesOf(config: Config): string[] {
  const { root, docs, reference } = config;
  const exclusions = docs.filter((glob) => glob.startsWith('!'));
  const entries = reference && !reference.includes('generated') ? findFiles(root, [...reference, ...exclusions]) : [];
  return [...entries.filter(isPage), ...findRecipeFiles(config)];
}

export const allPagesOf = (config: Config): string[] =>
  withItsServers(config).flatMap(({ root, docs }) => findFiles(root, docs));

function searchDocs(config: Config, { alsoDocs = [], notDocs = [] }: ScopeOptions): Pick<Scope, 'docs' | 'missed'> {
  const searches = withItsServers(config).map((it) => ({ ...searchEntries(it, 'docs'), server: it.name }));
  const pages = [...searches.flatMap(({ files }) => files), ...alsoDocs];
  const missed = searches.flatMap(({ missed, server }) => missed.map((it) => (server ? { ...it, server } : it)));
  if (pages.length === 0) {
    const globs = withItsServers(config).flatMap(({ docs }) => (docs === DEFAULT_DOCS ? ['README.md', 'docs'] : docs));
    const cause = missed.filter(({ token }) => token === '').map(({ file, message }) => ` ${file}: ${message}`);
    throw new PackdocsError(
      `No docs match ${globs.join(', ') || 'README.md, docs'} in ${config.root}.${cause[0] ?? ''}`,
    );
  }
  const leftOut = new Set(notDocs);
  const docs = [...new Set([...pages, ...withItsServers(config).flatMap(morePagesOf)])];
  return { docs: docs.filter((file) => !leftOut.has(file)), missed };
}

/** A page that is too large by itself is a finding, and is not read. */
function refuseTooMany(root: string, docs: readonly string[]): void {
  const sizes = docs.map((file) => (isFile(resolve(root, file)) ? statSync(resolve(root, file)).size : 0));
  const total = sizes.filter((size) => size <= LIMITS.docBytes).reduce((sum, size) => sum + size, 0);
  if (total <= LIMITS.allDocsBytes) return;
  throw new PackdocsError(
    `The ${docs.length} pages hold ${formatBytes(total)}, over the limit of ${formatBytes(LIMITS.allDocsBytes)}. Leave some out of "docs" in the config, or name the files to check.`,
  );
}

export function defineScope(config: Config, options: ScopeOptions): Scope {
  const { files, live = false } = options;
  const asked = files?.length ? new Set(files.flatMap((file) => expand(config.root, file))) : undefined;
  const only = asked && withoutRegistry(config, [...asked]);
  const { docs, missed } = only ? { docs: only, missed: [] } : searchDocs(config, options);
  const server = config.servers?.find(({ name }) => name === options.server);
  const serversOfPage = pageBinder(config);
  const pages = server ? docs.filter((file) => serversOfPage(file).includes(server)) : docs;
  refuseTooMany(config.root, pages);
  return {
    only,
    server: server?.name,
    docs: pages,
    missed: missed.filter((finding) => !server || finding.server === server.name),
    live,
    covers(rule, file) {
      const servers = serversOfPage(file);
      if (server && !servers.every((it) => it === server)) return false;
      if (LIVE_RULES.includes(rule) && !(live && servers.some((it) => it.server && !whyUnavailable(it)))) return false;
      if (rule === 'wrong-site-url' && !servers.some((it) => it.siteUrl)) return false;
      return !asked || (asked.has(file) && !WHOLE_PROJECT_RULES.includes(rule));
    },
  };
}

/** The scope, less the files and folders that turned out to be unreadable. */
export function withoutUnread(scope: Scope, unread: readonly string[]): Scope {
  const wasRead = (file: string): boolean => !unread.some((path) => `${file}/`.startsWith(`${path}/`));
  return {
    ...scope,
    covers: (rule, file) => scope.covers(rule, file) && (rule === 'unreadable-file' || wasRead(file)),
  };
}

import { dirname, join, resolve } from 'node:path';
import { exists, isFile, realPath } from '../../base/disk.js';
import { FileError } from '../../base/errors.js';
import { git, resolveCommit } from '../../base/git.js';
import { formatBytes, LIMITS } from '../../base/limits.js';
import { isInside, relativePath } from '../../base/paths.js';
import { readTextFile, TextFile } from '../../base/text-file.js';
import { isDefaultBranch } from '../../claims/addresses.js';
import type { QuoteOrigin } from '../../claims/readers/quotes.js';
import type { Config } from '../../config/load.js';
import { QuotedText } from './quoted-text.js';
import { Repository } from './repository.js';

export type CitedFile =
  /** `path` is set for a file of a work tree. */
  | { status: 'read'; text: QuotedText; path?: string }
  | { status: 'missing' | 'outside' }
  | { status: 'unavailable'; reason: string };

const unavailable = (reason: string): CitedFile => ({ status: 'unavailable', reason });

/** Git's own folder is no part of a repository's content, and may hold credentials. */
function isContent(top: string, path: string): boolean {
  return isInside(top, path) && !/(?:^|\/)\.git(?:\/|$)/i.test(relativePath(top, path));
}

function readFromWorkTree(top: string, path: string): CitedFile {
  if (!exists(path)) return { status: 'missing' };
  if (!isContent(realPath(top), realPath(path))) return { status: 'outside' };
  return isFile(path)
    ? { status: 'read', text: new QuotedText(readTextFile(top, path, LIMITS.sourceBytes).text), path }
    : { status: 'missing' };
}

function readFromCommit(top: string, commit: string, file: string): CitedFile {
  const answer = git(top, ['cat-file', '--batch', '--follow-symlinks'], `${commit}:${file}\n`);
  const headerEnd = answer?.indexOf('\n') ?? 0;
  const header = answer?.toString('utf8', 0, headerEnd) ?? '';
  if (header.startsWith('symlink ')) return { status: 'outside' };
  if (answer && /^\w+ blob \d+$/.test(header)) {
    if (answer.length > LIMITS.sourceBytes) {
      throw new FileError(file, `The file is over the limit of ${formatBytes(LIMITS.sourceBytes)}.`);
    }
    return { status: 'read', text: new QuotedText(TextFile.decode(file, answer.subarray(headerEnd + 1, -1)).text) };
  }
  // A partial clone lists files whose content it has not fetched.
  const listed = git(top, ['ls-tree', commit, '--', file]);
  return !listed || /^100\d+ blob/.test(listed.toString())
    ? unavailable(`The clone does not hold the content of ${file} at that commit.`)
    : { status: 'missing' };
}

/** Reads the files that quotes cite, each once, from the project's repository or from a clone in `repos`. */
export class CitedFiles {
  readonly #own: Repository;
  readonly #files = new Map<string, CitedFile>();
  readonly #commits = new Map<string, string | undefined>();

  constructor(private readonly config: Config) {
    this.#own = new Repository(config.root);
  }

  /** `page` is the doc that cites the file. */
  read(origin: QuoteOrigin, page: string): CitedFile {
    const key = JSON.stringify([origin, dirname(page)]);
    if (!this.#files.has(key)) {
      try {
        this.#files.set(key, origin.repository ? this.#readAddressed(origin) : this.#readLocal(origin, page));
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        this.#files.set(key, unavailable(error.message));
      }
    }
    return this.#files.get(key)!;
  }

  /** An ignored file may hold secrets, and a report is often public. */
  mayShow(path: string | undefined): boolean {
    return path === undefined || !git(this.#own.top, ['check-ignore', '--no-index', '--', realPath(path)]);
  }

  /** A path is relative to the root. Failing that, it may be relative to the page or to the repository. */
  #readLocal({ path, ref }: QuoteOrigin, page: string): CitedFile {
    const { root, home } = this.config;
    const { top } = this.#own;
    const places = new Set([home, root, dirname(resolve(root, page)), top].map((base) => resolve(base, path)));
    const inside = [...places].filter((place) => isContent(top, place));
    for (const place of inside) {
      const file = this.#readAt(top, place, ref);
      if (file.status !== 'missing') return file;
    }
    return { status: inside.length === places.size ? 'missing' : 'outside' };
  }

  #readAddressed({ repository, ref, path }: QuoteOrigin): CitedFile {
    const clone = Object.entries(this.config.repos).find(([name]) => name.toLowerCase() === repository)?.[1];
    if (clone === undefined && !this.#own.isNamed(repository!)) {
      return unavailable(`The repository ${repository} is not at hand. Name a clone of it under "repos".`);
    }
    const top = clone === undefined ? this.#own.top : resolve(this.config.root, clone);
    if (!this.#own.list(top)?.size) return unavailable(`The clone of ${repository} is not at ${clone}.`);
    if (!isContent(top, resolve(top, path))) return { status: 'outside' };
    const isBare = isFile(join(top, 'HEAD')) && exists(join(top, 'objects'));
    return this.#readAt(top, resolve(top, path), isDefaultBranch(ref!) && !isBare ? undefined : ref);
  }

  #readAt(top: string, path: string, ref: string | undefined): CitedFile {
    if (ref === undefined) return readFromWorkTree(top, path);
    const key = `${top}\n${ref}`;
    if (!this.#commits.has(key)) this.#commits.set(key, resolveCommit(top, ref));
    const commit = this.#commits.get(key);
    return commit
      ? readFromCommit(top, commit, relativePath(top, path))
      : unavailable(`The commit ${ref} is not at hand.`);
  }
}

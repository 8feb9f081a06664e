import { basename, dirname, join, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { namesIn, realPath } from '../../base/disk.js';
import { filesKnownToGit, folderWithGit, git } from '../../base/git.js';
import { findFiles } from '../../base/globs.js';
import { groupBy } from '../../base/group-by.js';
import { identityIn } from '../../base/manifests.js';
import { relativePath } from '../../base/paths.js';
import { textIfReadable } from '../../base/text-file.js';

/** `owner/name` in an address on GitHub, or in npm's short forms of one. */
const ON_GITHUB = /(?:^|^github:|github\.com[:/])([\w-]+\/[\w.-]+)/;

const nameOnGitHub = (address: string): string[] => ON_GITHUB.exec(address)?.slice(1) ?? [];

/** The files around a project. It lists each folder once, and runs git only for a question that needs it. */
export class Repository {
  /** The top of the git repository, or the folder itself where there is none. */
  readonly top: string;
  readonly #prefix: string;
  readonly #listings = new Map<string, ReadonlySet<string> | undefined>();
  readonly #beyondReach = new Map<string, boolean>();
  readonly #rules = new Map<string, Ignore>();
  #filesByName?: Map<string, string[]>;
  #names?: string[];

  constructor(folder: string) {
    this.top = folderWithGit(folder) ?? folder;
    this.#prefix = join(this.top, sep);
  }

  /** The names in a folder, or undefined where it is none. */
  list(folder: string): ReadonlySet<string> | undefined {
    if (!this.#listings.has(folder)) {
      const names = namesIn(folder);
      this.#listings.set(folder, names && new Set(names));
    }
    return this.#listings.get(folder);
  }

  /** Whether a resolved path lies within the repository, existing or not. It runs for every link, so it is kept cheap. */
  spans(path: string): boolean {
    return (path + sep).startsWith(this.#prefix);
  }

  /** Takes an absolute path. The case of the name counts on every system, as it does on GitHub. */
  has(path: string): boolean {
    return path === this.top || (this.list(dirname(path))?.has(basename(path)) ?? false);
  }

  /** The files that git knows, or all files where there is no git, that bear this name. */
  #named(name: string): string[] {
    if (!this.#filesByName) {
      const files = filesKnownToGit(this.top) ?? findFiles(this.top, ['**']);
      this.#filesByName = groupBy(files, (file) => basename(file));
    }
    return this.#filesByName.get(name) ?? [];
  }

  /** The files, anywhere in the repository, whose path ends in these segments. */
  endingIn(tail: string): string[] {
    return this.#named(basename(tail)).filter(
      (file) => `/${file}`.endsWith(`/${tail}`) && this.has(join(this.top, file)),
    );
  }

  /** Whether git tracks a file that a sparse or partial clone has left out, as opposed to one that was deleted. */
  isLeftOut(path: string): boolean {
    const file = relativePath(this.top, path);
    if (!this.#named(basename(file)).includes(file)) return false;
    const isSparse = String(git(this.top, ['ls-files', '-t', '--', file])).startsWith('S');
    return isSparse || !git(this.top, ['cat-file', '-e', `:0:${file}`]);
  }

  /** By the `.gitignore` files alone, so that every clone agrees. The nearest that speaks of the path decides. */
  isIgnored(path: string): boolean {
    if (!this.spans(path) || path === this.top) return false;
    if (this.#isIgnoredAs(path, '')) return true;
    for (let folder = dirname(path); folder !== this.top; folder = dirname(folder))
      if (this.#isIgnoredAs(folder, '/')) return true;
    return false;
  }

  #isIgnoredAs(path: string, ending: '' | '/'): boolean {
    for (let folder = dirname(path); this.spans(folder); folder = dirname(folder)) {
      const answer = this.#rulesIn(folder).test(relativePath(folder, path) + ending);
      if (answer.ignored || answer.unignored || folder === this.top) return answer.ignored;
    }
    return false;
  }

  #rulesIn(folder: string): Ignore {
    if (!this.#rules.has(folder)) {
      const written = this.list(folder)?.has('.gitignore') ? textIfReadable(folder, '.gitignore') : '';
      this.#rules.set(folder, ignore({ ignorecase: false, allowRelativePaths: true }).add(written));
    }
    return this.#rules.get(folder)!;
  }

  /** Whether a path lies behind a symbolic link, or in an empty folder, as a submodule is until it is fetched. */
  isBeyondReach(path: string): boolean {
    let folder = dirname(path);
    while (!this.list(folder) && dirname(folder) !== folder) folder = dirname(folder);
    if (!this.#beyondReach.has(folder)) {
      const unlinked = join(realPath(this.top), relativePath(this.top, folder));
      this.#beyondReach.set(folder, this.list(folder)?.size === 0 || realPath(folder) !== unlinked);
    }
    return this.#beyondReach.get(folder)!;
  }

  /** Whether this is `owner/name` on GitHub, by its manifest, or else by its `origin`. */
  isNamed(name: string): boolean {
    if (!this.#names) {
      const stated = identityIn(this.top).addresses.flatMap(nameOnGitHub);
      const names = stated.length > 0 ? stated : this.#origin();
      this.#names = names.map((found) => found.replace(/\.git$/, '').toLowerCase());
    }
    return this.#names.includes(name);
  }

  #origin(): string[] {
    const address = git(this.top, ['remote', 'get-url', 'origin'])?.toString() ?? '';
    return address.includes('github.com') ? nameOnGitHub(address) : [];
  }
}

import { lstatSync, readdirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { messageOf } from '../../base/errors.js';
import { filesKnownToGit } from '../../base/git.js';
import { LIMITS } from '../../base/limits.js';
import { textIfReadable } from '../../base/text-file.js';
import { compareText } from '../../base/words.js';
import { readManifest, type Manifest } from '../../extract/builds/manifest.js';

const NEVER_OURS = /(?:^|\/)(?:node_modules|\.git|\.venv)\//;

/** The files of a project that git does not ignore. Paths are relative to the root. */
export class ProjectFiles {
  readonly all: string[];
  readonly #texts = new Map<string, string>();
  readonly #manifests = new Map<string, Manifest>();

  constructor(
    readonly root: string,
    private readonly onProgress?: (message: string) => void,
  ) {
    const files = filesKnownToGit(root)?.filter((file) => this.#isThere(file)) ?? this.#walk('', []);
    this.all = files.filter((file) => !NEVER_OURS.test(file)).sort(compareText);
  }

  /** Empty for a file that cannot be read. Whatever needs its content reports that. */
  text(file: string): string {
    if (!this.#texts.has(file)) this.#texts.set(file, textIfReadable(this.root, file, LIMITS.sourceBytes));
    return this.#texts.get(file)!;
  }

  manifest(file: string): Manifest {
    if (!this.#manifests.has(file)) this.#manifests.set(file, readManifest(file, this.text(file)));
    return this.#manifests.get(file)!;
  }

  /** Git also lists deleted files and submodules. A file that is out of reach stays, so that the check names it. */
  #isThere(file: string): boolean {
    try {
      return lstatSync(join(this.root, file), { throwIfNoEntry: false })?.isDirectory() === false;
    } catch {
      return true;
    }
  }

  #entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(join(this.root, folder), { withFileTypes: true });
    } catch (error) {
      this.onProgress?.(`Warning: nothing in ${folder} was looked at: ${messageOf(error)}.`);
      return [];
    }
  }

  /** An archive has no git to ask, but it has the `.gitignore` files. */
  #walk(folder: string, above: readonly { folder: string; rules: Ignore }[]): string[] {
    const entries = this.#entriesOf(folder);
    const hasRules = entries.some(({ name }) => name === '.gitignore');
    const levels = hasRules ? [...above, { folder, rules: ignore().add(this.text(`${folder}.gitignore`)) }] : above;
    return entries.flatMap((entry) => {
      const path = folder + entry.name + (entry.isDirectory() ? '/' : '');
      const answers = levels.map((level) => level.rules.test(path.slice(level.folder.length)));
      if (NEVER_OURS.test(path) || answers.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored)
        return [];
      return entry.isDirectory() ? this.#walk(path, levels) : path;
    });
  }
}

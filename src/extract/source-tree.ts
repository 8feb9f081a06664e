import { posix, resolve } from 'node:path';
import { isFile, namesIn } from '../base/disk.js';
import { FileError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { readTextFile, type TextFile } from '../base/text-file.js';
import { compareText } from '../base/words.js';

/** The files under a root, by relative path. Each is read at most once. */
export class SourceTree {
  readonly #files = new Map<string, TextFile | FileError>();

  constructor(
    readonly root: string,
    /** The files that are source whatever their names suggest. */
    readonly named: readonly string[] = [],
  ) {}

  /** The files that have been read so far. */
  get opened(): TextFile[] {
    return [...this.#files.keys()].flatMap((file) => this.read(file) ?? []);
  }

  has(file: string): boolean {
    return isFile(resolve(this.root, file));
  }

  /** The file, or why it cannot be read. */
  open(file: string): TextFile | FileError {
    if (!this.#files.has(file)) this.#files.set(file, this.#readFromDisk(file));
    return this.#files.get(file)!;
  }

  read(file: string): TextFile | undefined {
    const opened = this.open(file);
    return opened instanceof FileError ? undefined : opened;
  }

  /** The paths of what a folder holds; empty if there is no such folder. */
  list(folder: string): string[] {
    return (namesIn(resolve(this.root, folder)) ?? []).sort(compareText).map((name) => posix.join(folder, name));
  }

  /** The folders that hold a file, nearest first, up to the root. */
  foldersAbove(file: string): string[] {
    const folder = posix.dirname(file);
    return folder === '.' || posix.basename(folder) === '..' ? [folder] : [folder, ...this.foldersAbove(folder)];
  }

  /** The files of this name in the folders above a file, nearest first. */
  above(file: string, name: string): TextFile[] {
    return this.foldersAbove(file).flatMap((folder) => this.read(posix.join(folder, name)) ?? []);
  }

  #readFromDisk(file: string): TextFile | FileError {
    try {
      return readTextFile(this.root, file, LIMITS.sourceBytes);
    } catch (error) {
      if (error instanceof FileError) return error;
      throw error;
    }
  }
}

// The files of a folder, as the searches for other uses of a word see them.
import { FileError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import { LIMITS } from '../base/limits.js';
import { readTextFile, type TextFile } from '../base/text-file.js';
import type { Ledger } from '../cache/cache.js';

/** Lists them on the first question, and reads each at most once. */
export class SearchedFiles {
  #all?: string[];
  readonly #texts = new Map<string, TextFile | undefined>();

  constructor(private readonly folder: string) {}

  /** Relative to the folder. */
  get all(): string[] {
    return (this.#all ??= findFiles(this.folder, ['**', '.github/**', '!**/{venv,vendor,target}/**']));
  }

  /** The first answer that one of these files gives. Those after it are not read. */
  first<Answer>(files: readonly string[], answer: (source: TextFile) => Answer | undefined): Answer | undefined {
    let room: number = LIMITS.searchedCodeBytes;
    for (const file of files) {
      const source = room > 0 ? this.#read(file) : undefined;
      room -= source?.text.length ?? 0;
      const found = source && answer(source);
      if (found) return found;
    }
    return undefined;
  }

  #read(file: string): TextFile | undefined {
    try {
      if (!this.#texts.has(file)) this.#texts.set(file, readTextFile(this.folder, file, LIMITS.sourceBytes));
    } catch (error) {
      // A search only adds evidence. A source that cannot be read is reported where the catalog is.
      if (!(error instanceof FileError)) throw error;
      this.#texts.set(file, undefined);
    }
    return this.#texts.get(file);
  }
}

/** The same for all searches of one check. */
export const searchedFilesIn = (folder: string, once: Ledger['once']): SearchedFiles =>
  once(`files in ${folder}`, () => new SearchedFiles(folder));

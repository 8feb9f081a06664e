import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { FileError } from '../../base/errors.js';
import { findFiles } from '../../base/globs.js';
import { didYouMean } from '../../base/nearest.js';
import { isInside, relativePath } from '../../base/paths.js';
import { readTextFile } from '../../base/text-file.js';
import type { Config } from '../../config/load.js';
import { confinedPath } from '../confine.js';
import { PackError } from '../errors.js';
import type { Page } from './page.js';
import type { PassageIndex } from './passage-index.js';

/** The project's docs as they are now: an edit shows in the next call. */
export class DocsLibrary {
  #indexed?: { stamp: string; index: Promise<PassageIndex> };

  constructor(private readonly config: Config) {}

  /** The root-relative name of a doc. Throws for any other file. */
  locate(path: string): string {
    const { root, docs } = this.config;
    const file = relativePath(root, path);
    const files = findFiles(root, docs);
    if (files.includes(file)) return this.#confined(file);
    confinedPath(root, path, 'the root');
    const hint = didYouMean(file, files) || ` The docs are ${docs.join(', ')}.`;
    throw new PackError('not_found', `There is no doc ${JSON.stringify(path)}.${hint}`);
  }

  read(path: string): Promise<Page> {
    return this.#parse(this.locate(path));
  }

  /** The first pages that can be read. */
  sample(count: number): Promise<Page[]> {
    return this.#readAll(findFiles(this.config.root, this.config.docs).slice(0, count));
  }

  index(): Promise<PassageIndex> {
    const { root, docs } = this.config;
    const files = findFiles(root, docs);
    const stats = files.map((file) => statSync(resolve(root, file), { throwIfNoEntry: false }));
    const stamp = JSON.stringify([files, stats.map((stat) => [stat?.ctimeMs, stat?.size])]);
    if (this.#indexed?.stamp !== stamp) this.#indexed = { stamp, index: this.#buildIndex(files) };
    return this.#indexed.index;
  }

  /** The config may name docs outside the root, but a link inside it may not lead there. */
  #confined(file: string): string {
    if (isInside(this.config.root, file)) confinedPath(this.config.root, file, 'the root');
    return file;
  }

  async #parse(file: string): Promise<Page> {
    const { parsePage } = await import('./page.js');
    try {
      return await parsePage(readTextFile(this.config.root, file));
    } catch (error) {
      throw error instanceof FileError ? new PackError('invalid_input', error.message) : error;
    }
  }

  async #buildIndex(files: string[]): Promise<PassageIndex> {
    const { PassageIndex } = await import('./passage-index.js');
    return new PassageIndex(await this.#readAll(files));
  }

  async #readAll(files: string[]): Promise<Page[]> {
    const pages: Page[] = [];
    for (const file of files) {
      try {
        pages.push(await this.#parse(this.#confined(file)));
      } catch (error) {
        // One unreadable page must not end all searches. Reading or checking it says what is wrong.
        if (!(error instanceof PackError)) throw error;
      }
    }
    return pages;
  }
}

import { perObject } from '../base/remember.js';
import type { TextFile } from '../base/text-file.js';
import type { Catalog } from '../catalog/model.js';
import { NameIndex } from '../claims/names/name-index.js';
import type { Subject } from '../claims/names/subjects.js';

const WORD = /[\w$@](?:[\w$@.-]*\w)?/g;

const indexOf = perObject((catalog: Catalog) => new NameIndex(catalog));

/** A place in a page that is being typed, and so may not parse. */
export class Cursor {
  readonly line: number;
  /** The line, up to the cursor. */
  readonly before: string;

  constructor(
    readonly source: TextFile,
    readonly offset: number,
    /** Those of the servers that the page is about. */
    private readonly catalogs: readonly Catalog[],
    readonly isInRecipe: boolean,
  ) {
    this.line = source.lineAt(offset);
    this.before = source.text.slice(source.lineStart(this.line), offset);
  }

  get subjects(): Subject[] {
    return this.catalogs.flatMap((catalog) => indexOf(catalog).subjects);
  }

  /** The word that the cursor is in, or just behind. */
  get word(): string | undefined {
    const column = this.before.length;
    const words = [...this.source.lineText(this.line).matchAll(WORD)];
    return words.find(({ 0: word, index }) => index <= column && column <= index + word.length)?.[0];
  }

  /** Several servers may have one name. */
  subjectsNamed(word: string): Subject[] {
    return this.catalogs.flatMap((catalog) => indexOf(catalog).resolve(word)?.subject ?? []);
  }

  /** What the text at the cursor is about: the last name before it, in its own section. */
  get subjectInView(): Subject | undefined {
    for (let line = this.line; line >= 1; line -= 1) {
      const text = line === this.line ? this.before : this.source.lineText(line);
      const isHeading = /^#+ /.test(text);
      const named = [...text.matchAll(WORD)].filter(
        ({ 0: word, index }) =>
          isHeading || /[._-]|[a-z][A-Z]/.test(word) || /[`"*]$|pack: $/.test(text.slice(0, index)),
      );
      const subject = named.flatMap(([word]) => this.subjectsNamed(word)).at(-1);
      if (subject || (isHeading && !/inputs?|outputs?|param|argument|example|returns/i.test(text))) return subject;
    }
    return undefined;
  }
}

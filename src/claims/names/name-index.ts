import { appendTo } from '../../base/group-by.js';
import { remember } from '../../base/remember.js';
import type { Catalog } from '../../catalog/model.js';
import { subjectsOf, type Subject } from './subjects.js';
import { VERBS, wordsOf } from './words.js';

export interface Resolution {
  subject: Subject;
  /** `client`: with a client's prefix and separators. `shorthand`: with the name's own prefix dropped. */
  spelling: 'exact' | 'client' | 'shorthand';
}

const fold = (name: string): string => name.toLowerCase().replace(/[._-]+/g, '_');

/** The `acme` of `acme__kiln-fire` and of `mcp__acme__kiln_fire`. */
export function clientOf(written: string): string | undefined {
  return written.includes('__') ? /^(?:mcp__)?([a-z][\w-]*?)__[a-z]/i.exec(written)?.[1] : undefined;
}

export function withoutClient(written: string): string {
  const client = clientOf(written);
  return client === undefined ? written : written.slice(written.indexOf(`${client}__`) + client.length + 2);
}

/** The `kiln.` of `kiln.fire` and the `pot_` of `pot_get`, but not the `get_` of `get_pot`. */
export function prefixOf(name: string): string | undefined {
  const [prefix, word, separator] = /^([a-z\d]+(?:[_-][a-z\d]+)*(?=\.)|[a-z\d]+)([._-])(?=\w)/i.exec(name) ?? [];
  return separator === '.' || !VERBS.has(word ?? '') ? prefix : undefined;
}

/** Looks up the names in a catalog, however they are spelled, in constant time. */
export class NameIndex {
  readonly subjects: Subject[];
  readonly #exact = new Map<string, Subject>();
  readonly #folded = new Map<string, Subject>();
  readonly #byPrefix = new Map<string, Subject[]>();
  readonly #byShorthand = new Map<string, Subject[]>();
  readonly #byWord = new Map<string, Subject[]>();

  constructor(catalog: Catalog) {
    this.subjects = subjectsOf(catalog);
    for (const subject of this.subjects) {
      const { name } = subject;
      this.#exact.set(name, subject);
      this.#folded.set(fold(name), subject);
      for (const word of new Set(wordsOf(name))) appendTo(this.#byWord, word, subject);
      const prefix = prefixOf(name);
      if (prefix === undefined) continue;
      appendTo(this.#byPrefix, prefix, subject);
      appendTo(this.#byShorthand, name.slice(prefix.length), subject);
    }
  }

  /** Gives one string for all uses of a word, which makes every later look-up of it quick. */
  readonly wordOf = remember((text: string) => ({ text, resolution: this.#resolve(text) }));

  resolve(written: string): Resolution | undefined {
    return this.wordOf(written).resolution;
  }

  #resolve(written: string): Resolution | undefined {
    const exact = this.#exact.get(written);
    if (exact) return { subject: exact, spelling: 'exact' };
    const ofClient = this.#resolveClientSpelling(written);
    if (ofClient) return { subject: ofClient, spelling: 'client' };
    const subject = this.withShorthand(written)[0];
    return subject && { subject, spelling: 'shorthand' };
  }

  /** Looks a name up with no regard to case and separators. */
  folded(written: string): Subject | undefined {
    return this.#folded.get(fold(written));
  }

  withPrefix(prefix: string): readonly Subject[] {
    return this.#byPrefix.get(prefix) ?? [];
  }

  withShorthand(shorthand: string): readonly Subject[] {
    return this.#byShorthand.get(shorthand) ?? [];
  }

  withWord(word: string): readonly Subject[] {
    return this.#byWord.get(word) ?? [];
  }

  #resolveClientSpelling(written: string): Subject | undefined {
    const client = clientOf(written);
    if (client !== undefined) {
      const name = withoutClient(written);
      // A client's prefix may stand in for a namespace of the same name.
      return this.folded(name) ?? this.folded(`${client}_${name}`);
    }
    // Some clients join with one underscore, so that the server's name may end at any of them.
    if (!written.startsWith('mcp_')) return undefined;
    const parts = fold(written).split('_');
    return [1, 2, 3, 4].map((skipped) => this.folded(parts.slice(skipped).join('_'))).find(Boolean);
  }
}

import { LIMITS } from '../../base/limits.js';
import { slipsBetween } from '../../base/nearest.js';
import { remember } from '../../base/remember.js';
import type { Catalog } from '../../catalog/model.js';
import { prefixOf, type NameIndex } from './name-index.js';
import { hasField } from './subjects.js';
import { isCompound, PLACEHOLDER_WORDS, SETTING_NOUNS, SUFFIXES, VERBS, wordsOf } from './words.js';

function separatorsOf(name: string): string {
  if (name.includes('.')) return 'dot';
  if (name.includes('_')) return 'snake';
  if (name.includes('-')) return 'kebab';
  return isCompound(name) ? 'camel' : 'word';
}

/** Every key and short string in the schemas: fields and enum values, at any depth. */
function schemaTerms({ packs }: Catalog): Set<string> {
  const terms = new Set<string>();
  const pending: unknown[] = packs.flatMap(({ input, output }) => [input, output]);
  const seen = new Set<unknown>();
  while (pending.length > 0) {
    const node = pending.pop();
    if (typeof node === 'string' && node.length <= LIMITS.nameLength) terms.add(node);
    if (typeof node !== 'object' || node === null || seen.has(node)) continue;
    seen.add(node);
    for (const key in node) pending.push(key, (node as Record<string, unknown>)[key]);
  }
  return terms;
}

/** Splitting every word of the docs would cost more than this one search. */
const MAY_BE_PLACEHOLDER = new RegExp([...PLACEHOLDER_WORDS, 'tool', 'pack'].join('|'), 'i');

/** `my_tool`, `tool_name`, `listX` and `kiln.foo`; but `get_foo` may well be real. */
function isPlaceholder(name: string): boolean {
  if (!MAY_BE_PLACEHOLDER.test(name)) return false;
  const [first = '', ...rest] = wordsOf(name);
  if (rest.join() === 'x') return true;
  const isBlank = (word: string): boolean => PLACEHOLDER_WORDS.has(word) || word === 'tool' || word === 'pack';
  const isToBeAdded = /^(?:my|your) (?:new|own|custom)\b/.test(rest.join(' '));
  return rest.length > 0 && !VERBS.has(first) && (PLACEHOLDER_WORDS.has(first) || rest.every(isBlank) || isToBeAdded);
}

/** `kiln.fired` tells of what happened, where a tool's name says what to do. */
const soundsLikeEvent = (lastWord: string): boolean => /(?:[^e]ed|^complete|^error|^done)$/.test(lastWord);

const isFileName = (word: string): boolean => word.includes('.') && SUFFIXES.has(word.slice(word.lastIndexOf('.') + 1));

/** The answers that `NameStyle` has given of one word. Docs repeat their words, and each is asked many questions. */
class Traits {
  isSchemaTerm?: boolean;
  isPlausible?: boolean;
  isWrittenAlike?: boolean;
  isRelated?: boolean;
  isRespelling?: boolean;
  isSlip?: boolean;
  isSibling?: boolean;
  hasOwnPrefix?: boolean;
}

/** Judges whether a word that is no name of the catalog is at least shaped like one. */
export class NameStyle {
  readonly #separators: Set<string>;
  readonly #pipelineSeparators: Set<string>;
  readonly #terms: Set<string>;
  readonly prefixesEveryName: boolean;
  readonly #traitsOf = remember(() => new Traits());

  constructor(
    private readonly names: NameIndex,
    catalog: Catalog,
  ) {
    this.#separators = new Set(names.subjects.map(({ name }) => separatorsOf(name)));
    this.#pipelineSeparators = new Set(catalog.pipelines.map(({ id }) => separatorsOf(id.slice(id.indexOf('.') + 1))));
    this.#terms = schemaTerms(catalog);
    this.prefixesEveryName = names.subjects.every(({ name }) => prefixOf(name) !== undefined);
  }

  /** A field or an enum value of some pack. */
  isSchemaTerm(word: string): boolean {
    return (this.#traitsOf(word).isSchemaTerm ??= this.#terms.has(word));
  }

  isFieldName(word: string): boolean {
    return this.names.subjects.some(({ input, output }) => hasField(input, word) || hasField(output, word));
  }

  /** Could be a tool's name in some registry: no file, constant or placeholder. */
  isPlausible(word: string): boolean {
    return (this.#traitsOf(word).isPlausible ??=
      /^(?=[A-Za-z]).*[a-z]/s.test(word) && !word.endsWith('_') && !isFileName(word) && !isPlaceholder(word));
  }

  /** Joins its words as some name of the catalog does. */
  isWrittenAlike(word: string): boolean {
    return (this.#traitsOf(word).isWrittenAlike ??= this.#separators.has(separatorsOf(word)) && this.isPlausible(word));
  }

  /** `pot_id` and `api_key` have no verb, and end as fields and settings do. */
  soundsLikeField(word: string): boolean {
    const words = wordsOf(word);
    return SETTING_NOUNS.has(words.at(-1)!) && !words.some((part) => VERBS.has(part));
  }

  /** Written alike, and with a word that a name of the catalog has too. */
  isRelated(word: string): boolean {
    return (this.#traitsOf(word).isRelated ??=
      this.isWrittenAlike(word) &&
      !this.soundsLikeField(word) &&
      wordsOf(word).some((part) => this.names.withWord(part).length > 0));
  }

  /** Differs from a true name only in case and separators. */
  isRespelling(word: string): boolean {
    return (this.#traitsOf(word).isRespelling ??= this.names.folded(word) !== undefined);
  }

  /** `GetPot` for `get_pot`: the name of the method from which an SDK derives that of the tool. */
  isMethodName(word: string): boolean {
    return /^[A-Z]/.test(word) && isCompound(word) && this.names.folded(wordsOf(word).join('_')) !== undefined;
  }

  /** Has anything at all in common with how the true names are written. */
  mayBeName(word: string): boolean {
    return this.isWrittenAlike(word) || word.includes('__') || this.isRespelling(word) || this.hasOwnPrefix(word);
  }

  hasOnlyKnownWords(word: string): boolean {
    return wordsOf(word).every((part) => this.names.withWord(part).length > 0);
  }

  /** Written as the id of some pipeline is without its prefix. */
  isLikeShortPipeline(word: string): boolean {
    return this.isPlausible(word) && this.#pipelineSeparators.has(separatorsOf(word));
  }

  /** One letter away from a true name. */
  isSlip(word: string): boolean {
    const isNear = (name: string): boolean =>
      Math.abs(name.length - word.length) <= 1 && slipsBetween(name, word) === 1;
    return (this.#traitsOf(word).isSlip ??= this.#neighboursOf(word).some(isNear));
  }

  /** A true name but for one word, as `bake_pot` is beside `get_pot`. Sharing only a verb is not enough. */
  isSibling(word: string): boolean {
    const differsInOneWord = (name: string): boolean => {
      const [words, others] = [wordsOf(word), wordsOf(name)];
      const shared = words.filter((part, index) => part === others[index]);
      return (
        others.length === words.length && shared.length === words.length - 1 && shared.some((part) => !VERBS.has(part))
      );
    };
    return (this.#traitsOf(word).isSibling ??= this.#neighboursOf(word).some(differsInOneWord));
  }

  /** Begins with one of the catalog's own prefixes, as `kiln.glow` does beside `kiln.fire`. */
  hasOwnPrefix(word: string): boolean {
    return (this.#traitsOf(word).hasOwnPrefix ??= this.#fitsItsPrefix(word));
  }

  /** The true names that hold its first or its last word, unless it is a field, an event or a setting. */
  #neighboursOf(word: string): string[] {
    if (!isCompound(word) || !this.isWrittenAlike(word) || this.isSchemaTerm(word)) return [];
    const words = wordsOf(word);
    if (this.soundsLikeField(word) || soundsLikeEvent(words.at(-1)!) || this.isRespelling(word)) return [];
    const kin = this.names.withWord(words[0]!).concat(this.names.withWord(words.at(-1)!));
    const separators = separatorsOf(word);
    return kin.map(({ name }) => name).filter((name) => separatorsOf(name) === separators);
  }

  #fitsItsPrefix(word: string): boolean {
    const prefix = prefixOf(word) ?? '';
    const kin = this.names.withPrefix(prefix);
    // One name makes a prefix only with a dot, or where every name has one.
    if (kin.length < (prefix.endsWith('.') || this.prefixesEveryName ? 1 : 2)) return false;
    if (!this.isPlausible(word) || this.isSchemaTerm(word)) return false;
    const rest = word.slice(prefix.length);
    // `http.Client` and `fs.readFileSync` are code, and `kiln.heat.max` is a setting, unless the kin are written so.
    const isOdd = (mark: RegExp): boolean =>
      mark.test(rest) && !kin.some(({ name }) => mark.test(name.slice(prefix.length)));
    if (isOdd(/[A-Z]/) || isOdd(/\./)) return false;
    const words = wordsOf(rest);
    if (words.some((part) => VERBS.has(part))) return true;
    const last = words.at(-1)!;
    const isEvent = soundsLikeEvent(last) && words.length === 1;
    return !isEvent && !SETTING_NOUNS.has(last) && !(prefix.endsWith('.') && this.isSchemaTerm(rest));
  }
}

import { matchesOf } from '../../base/matches.js';
import { escapeRegExp } from '../../base/wildcard.js';
import type { Config } from '../../config/load.js';
import type { Range } from '../document/passage.js';
import { NUMBER } from '../language/numbers.js';

/** A number with the noun that it counts. */
export interface Phrase extends Range {
  number: Range;
  thing: string;
  adjectives: string;
  /** The title that a number in brackets or after a colon belongs to: the "Pot" of "Pot tools (2)". */
  title?: string;
}

const NOUNS = {
  packs: ['packs'],
  pipelines: ['pipelines'],
  tools: ['tools', '工具', 'ツール', '도구', 'herramientas', 'ferramentas', 'outils'],
};

/** A diagram's label and a string in a source file break their lines with a written `\n`. */
const STANDS_ALONE = String.raw`(?:(?<![\w.,/#:$-])|(?<=\\n))`;
/** Plain text keeps the markup around a number. */
const CLOSING_MARKUP = String.raw`(?:</\w{1,12}>|\*\*)?`;
/** "One tool" is mostly any one, so it counts only as what is offered, in a sum, or in brackets. */
const ONE = String.raw`(?<number>1|one)(?<=(?:\b(?:ships|exposes|provides|offers|\d \w+s and) |\()\w+)`;
const ADJECTIVE = String.raw`[a-z\x60"][\w'"\x60/*-]*,?\s+`;

/** In words. Anything longer is a sentence. */
const LONGEST_TITLE = 7;
const ANY_NUMBER = new RegExp(String.raw`\d|(?:\b|\\n)(?:${NUMBER})\b`, 'i');

/** In turn: "12 typed packs", "the 12-pack catalog", "ships 1 pack", "12 个工具", and "Tools (12)" or "Tools: 12". */
const formsFor = (nouns: string): string[] => [
  String.raw`${STANDS_ALONE}(?<number>${NUMBER})${CLOSING_MARKUP}\s+(?<adjectives>(?:${ADJECTIVE}){0,4}?)"?(?<noun>${nouns})(?![\w/-]|\.\w)`,
  String.raw`${STANDS_ALONE}(?<number>${NUMBER})-(?<noun>pack|tool|pipeline)(?= (?:catalog|registry|server|mcp|suite|surface|library|set|toolkit|toolset|collection)\b)`,
  String.raw`${ONE} (?<noun>pack|tool|pipeline)(?=$|[.:)]| and \d)`,
  String.raw`(?<![\w.])(?<number>\d{1,6}) ?(?:个|個の?|种|款|つの|種類の|개의?) ?(?<adjectives>(?:[a-z]{1,20} ?)?[\u4e00-\u9fff]{0,6}?)(?<noun>${nouns})`,
  String.raw`(?<noun>${nouns}|(?:pack|tool|pipeline)(?= count))(?: count| available| total)?(?: ?\((?=\d+(?: total| available)?\))|(?: of(?: [\w-]+){1,3})? \((?=\d+ (?:in )?total\b)|: (?=\d+\s*(?:$|[\n|·,;)]|\.(?!\d))))(?<number>\d{1,6})`,
];

/** Finds the counts of packs, tools, pipelines and the things that the config adds. */
export class CountPhrases {
  readonly #things = new Map<string, string>();
  readonly #anyNoun: RegExp;
  readonly #forms: RegExp[];

  constructor({ counts }: Config) {
    const configured = Object.entries(counts).map(([thing, { nouns }]) => [thing, [thing, ...nouns]] as const);
    for (const [thing, nouns] of [...Object.entries(NOUNS), ...configured]) {
      for (const noun of nouns) this.#things.set(noun.toLowerCase(), thing);
    }
    const longestFirst = [...this.#things.keys()].sort((a, b) => b.length - a.length);
    const nouns = longestFirst.map((noun) => escapeRegExp(noun).replaceAll(' ', String.raw`\s+`)).join('|');
    this.#anyNoun = new RegExp(`${nouns}|(?:-|1 |one )(?:pack|tool|pipeline)| count`, 'i');
    this.#forms = formsFor(nouns).map((form) => new RegExp(form, 'dgi'));
  }

  /** The thing that a plural noun counts. */
  thingOf(noun: string): string | undefined {
    return this.#things.get(noun.toLowerCase().replace(/\s+/g, ' '));
  }

  in(text: string): Phrase[] {
    if (!this.#anyNoun.test(text) || !ANY_NUMBER.test(text)) return [];
    return this.#forms.flatMap((form) => matchesOf(form, text).map((found) => this.#phraseOf(text, found)));
  }

  #phraseOf(text: string, { 0: whole, index, groups, indices }: RegExpExecArray): Phrase {
    const { noun, adjectives = '' } = groups as { noun: string; adjectives?: string };
    const [start, end] = indices!.groups!.number!;
    const phraseEnd = index + whole.length;
    const line = text
      .slice(Math.max(0, index - 80), index)
      .split(/\n|[.|·] /)
      .at(-1)!;
    const isSetOff = /[(—–-]\s*$/.test(line) && /^\s*(?:\)|$)/.test(text.slice(phraseEnd, phraseEnd + 4));
    const thing = this.thingOf(noun) ?? this.thingOf(`${noun}s`)!;
    return {
      start: index,
      end: phraseEnd,
      number: { start, end },
      thing,
      adjectives,
      title: (start > index || isSetOff) && line.split(/\s+/).length <= LONGEST_TITLE ? line : undefined,
    };
  }
}

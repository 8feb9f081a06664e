import type { Passage, Range } from '../document/passage.js';
import { labelOf } from '../language/labels.js';
import { afterBracket } from '../language/sentences.js';
import { mentionAt, NAME, type Mention } from '../names/mentions.js';
import type { NameIndex } from '../names/name-index.js';
import { isCompound } from '../names/words.js';

/** A word that opens a heading, an item, a cell or a line, where a tool's name would stand. */
export interface Lead extends Mention {
  /** In code or bold. */
  isMarked: boolean;
  /** It follows a title, as in "Get pot (`pot_get`)". */
  followsTitle: boolean;
  /** The width of the space that its line opens with. */
  indent: number;
}

type Word = Omit<Lead, 'followsTitle' | 'indent'>;

/** Bullets, numbers, emoji and check boxes. */
const ORNAMENT = /(?:[^\p{L}\d`_\n]|\d+[a-z]?[.)]|\d+(?= )|(?<=\[)x(?=\])|:[a-z_]+:(?= )){0,24}/uy;
const WORD = new RegExp(String.raw`(\x60?)(${NAME})`, 'y');
const TITLE = /[^`\n():—–]{1,60}?(?:\s*[(:—–]|\s-)\s*(?:(?:tool|name):? )?/y;
const JOINER = /`?\s*(?:,(?: and| or)?|\/|\+|&|·|、|\n| and | or )\s*/y;
/** What may follow a name that is not marked, so that the first word of a sentence is none. */
const BARE_END = /[ \t]*(?:$|[\n(:,/)—–]|-\s|→|->|#|[^\p{L}\s.-]+[ \t]*$)|[ \t]{2}| [Tt]ool$/uy;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function wordAt(passage: Passage, index: number, names: NameIndex): Word | undefined {
  const { text } = passage;
  const [whole, tick] = matchAt(WORD, text, index) ?? [];
  if (whole === undefined) return undefined;
  const mention = mentionAt(passage, index + tick!.length, index + whole.length, names);
  if (tick)
    return mention.isCode || /^ ?[{(]/.test(text.slice(mention.end, mention.end + 2))
      ? { ...mention, isMarked: true }
      : undefined;
  const strong = passage.markAt(index, 'strong');
  const isMarked = strong !== undefined && strong.end <= mention.end + 1;
  return isMarked || matchAt(BARE_END, text, mention.end) ? { ...mention, isMarked } : undefined;
}

function wordsAt(passage: Passage, from: number, limit: number, names: NameIndex): Word[] {
  const { text } = passage;
  const words: Word[] = [];
  for (let word = wordAt(passage, from, names); word && word.end <= limit;) {
    words.push(word);
    const end = text[word.end] === '(' ? (afterBracket(text, word.end) ?? word.end) : word.end;
    const joiner = matchAt(JOINER, text, end);
    word = joiner ? wordAt(passage, end + joiner[0].length, names) : undefined;
  }
  return words;
}

const isNameLike = ({ text, isCode, resolution }: Word): boolean =>
  isCode || isCompound(text) || resolution?.spelling === 'exact';

/** The names that open a stretch of text: `a`, or `a` / `b`, or Title (`a`). */
export function leadsOf(
  passage: Passage,
  names: NameIndex,
  { start, end }: Range = { start: 0, end: passage.text.length },
): Lead[] {
  const { text } = passage;
  const from = start + matchAt(ORNAMENT, text, start)![0].length;
  const indent = matchAt(/[ \t]*/y, text, start)![0].length;
  const leadsAt = (index: number, followsTitle: boolean): Lead[] =>
    wordsAt(passage, index, end, names).map((word) => ({ ...word, followsTitle, indent }));
  const direct = leadsAt(from, false);
  if (direct[0] && isNameLike(direct[0])) return direct;
  const title = matchAt(TITLE, text, from)?.[0];
  // "Input: `query`" names a field, whatever else `query` may be.
  const mayTitleAName = title !== undefined && (labelOf(title)?.topic ?? 'tools') === 'tools';
  const titled = mayTitleAName ? leadsAt(from + title.length, true).filter(isNameLike) : [];
  return titled.length > 0 ? titled : direct;
}

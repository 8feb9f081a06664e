import type { Passage } from '../document/passage.js';
import { labelOf } from '../language/labels.js';
import { LETTERS } from '../language/letters.js';
import { endOfMatch } from '../language/patterns.js';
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
  /** More words follow it with no stop. */
  opensSentence: boolean;
  /** The space, and the bullet or bar, that its line opens with. */
  margin: string;
}

/** Bullets, numbers, emoji and check boxes. */
const ORNAMENT = new RegExp(
  String.raw`(?:\d+[a-z]?[.)]|\d+(?= )|(?<=\[)x(?=\])|:[a-z_]+:(?= )|[^${LETTERS}\d\x60_\n]){0,24}`,
  'y',
);
const WORD = new RegExp(NAME, 'y');
const CODE_END = /`| ?[{(]/y;
const TITLE = /[^`\n():—–]{1,60}?(?:\s*[(:—–]|\s-)\s*(?:(?:tool|name):? )?/y;
const JOINER = /`?\s*(?:,(?: and| or)?|\/|\+|&|·|、|\n| and | or )\s*/y;
/** What may follow a name that is not marked, so that the first word of a sentence is none. */
const BARE_END = new RegExp(
  String.raw`[ \t]{2}|[ \t]?(?:$|[\n(:,/)—–]|-\s|→|->|#|[^${LETTERS}\s.-]{1,20} ?$)| [Tt]ool\b`,
  'y',
);

/** What the leads of one line have in common. */
interface Line {
  passage: Passage;
  limit: number;
  margin: string;
  names: NameIndex;
}

function leadAt({ passage, limit, margin, names }: Line, index: number, followsTitle: boolean): Lead | undefined {
  const { text } = passage;
  const hasTick = text[index] === '`';
  const start = hasTick ? index + 1 : index;
  const end = endOfMatch(WORD, text, start);
  // "`list` tools" are a family.
  if (end < 0 || end > limit || text.startsWith('` tools ', end)) return undefined;
  const isMarked = hasTick || (passage.markAt(start, 'strong')?.end ?? Infinity) <= end + 1;
  if (
    hasTick
      ? endOfMatch(CODE_END, text, end) < 0
      : !isMarked && endOfMatch(BARE_END, text, end) < 0 && !/^[a-z\d]+(?:_[a-z\d]+)+$/.test(text.slice(start, end))
  )
    return undefined;
  const { text: word, isCode, resolution } = mentionAt(passage, start, text.slice(start, end), names);
  const opensSentence = endOfMatch(/`? [a-z]/y, text, end) >= 0;
  return { start, end, text: word, isCode, resolution, isMarked, followsTitle, opensSentence, margin };
}

function leadsAt(line: Line, from: number, followsTitle: boolean): Lead[] {
  const { text } = line.passage;
  const leads: Lead[] = [];
  for (let lead = leadAt(line, from, followsTitle); lead;) {
    leads.push(lead);
    const end = text[lead.end] === '(' ? (afterBracket(text, lead.end) ?? lead.end) : lead.end;
    const next = endOfMatch(JOINER, text, end);
    lead = next < 0 ? undefined : leadAt(line, next, followsTitle);
  }
  return leads;
}

const isNameLike = ({ text, isCode, resolution }: Lead): boolean =>
  isCode || isCompound(text) || resolution?.spelling === 'exact';

/** The names that open a passage, or a line of it: `a`, or `a` / `b`, or Title (`a`). */
export function leadsOf(passage: Passage, names: NameIndex, start = 0, limit = passage.text.length): Lead[] {
  const { text } = passage;
  const from = endOfMatch(ORNAMENT, text, start);
  const line = { passage, limit, names, margin: /^\s*[-*•|]?/.exec(text.slice(start, from))![0] };
  const direct = leadsAt(line, from, false);
  if (direct[0] && isNameLike(direct[0])) return direct;
  // In "Build, deploy and run" the later words are English too.
  if (direct[0] && !direct[0].isMarked && /^[A-Z]/.test(direct[0].text) && !direct.some(isNameLike)) direct.length = 1;
  const titleEnd = endOfMatch(TITLE, text, from);
  if (titleEnd < 0) return direct;
  const titled = leadsAt(line, titleEnd, true).filter(isNameLike);
  // "Input: `query`" names a field, whatever else `query` may be.
  return titled.length > 0 && (labelOf(text.slice(from, titleEnd))?.topic ?? 'tools') === 'tools' ? titled : direct;
}

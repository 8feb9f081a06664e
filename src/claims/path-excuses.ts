import { headingsOf, type Block } from './document/model.js';
import type { Mark, Passage } from './document/passage.js';

/** A path in backticks, in its place. */
export interface Mention {
  block: Block;
  passage: Passage;
  mark: Mark;
  /** The cells of its table row. */
  row: Passage[];
}

/** Each list holds patterns for whole words, parted by commas. */
function cues(...lists: string[]): RegExp {
  return new RegExp(String.raw`\b(?:${lists.join(', ').replaceAll(', ', '|')})(?!\w)`, 'i');
}

const TO_MAKE =
  'creat\\w+, add(?:s|ing)?, new, writ(?:es?|ing), saves?, generat\\w+, produces?, outputs?, cop(?:y|ies)';
const TO_PUT = 'put, place, drop, make, scaffold\\w*, emits?, download\\w*, stored, install\\w*, named?';
const SUPPOSED = 'e\\.g\\., examples?, such as, like, say, suppose, imagine, if, defaults?, can, may, your, their';
const WAS = 'old, legacy, previous\\w*, replac\\w+, was, were, used to, instead of, (?:is|has) no';
const MADE = 'created, generated, written, saved, placed, new(?=\\)), optional\\w*, if (?:it|present)';
const TO_COME = 'will, would, future, planned, propos\\w+, roadmap, todo, yet';
const GONE = 'removed, deleted, renamed, moved, former\\w*, no longer, not exist, missing';
const NOT_OURS = 'upstream, (?:your|their|another|other|separate|that|target) (?:own )?(?:repo\\w*|project|\\w+ repo)';

const EXCUSE_BEFORE = cues(TO_MAKE, TO_PUT, SUPPOSED, WAS, MADE, TO_COME, GONE, NOT_OURS, 'should, could');
/** What follows a path mostly says what the file does ("creates the client"), so fewer words count there. */
const EXCUSE_AFTER = cues(MADE, TO_COME, GONE, NOT_OURS);
const EXCUSE_IN_HEADING = cues(
  TO_COME,
  'plan, phase, migrat\\w+, examples?, tutorial, upstream, creat\\w+, add(?:ing)?, new',
);

/** "A `docs/STYLE.md`" is any such file, not ours. */
const INDEFINITE = /\ban? $/i;
const SENTENCE_END = /(?<!e\.g|i\.e)[.!?]\s/;
const LONGEST_SENTENCE = 400;

/** A file that a fence writes, or whose content it gives under its name. */
const MADE_IN_FENCE = /(?:>|\btouch|\btee|\b(?:cp|mv) \S{1,200}|-o|^[ \t]{0,8}(?:#|\/\/)|title=) ?["']?([\w./-]+)/gm;

/** The "new" in `src/new.ts` excuses nothing. */
const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, '_');
const lastSentence = (text: string): string => withoutCode(text).slice(-LONGEST_SENTENCE).split(SENTENCE_END).at(-1)!;

/** What introduces a list item or a table: the item above it or the paragraph before, and a table's head. */
function leadIn(block: Block): string {
  const intro = block.type === 'item' ? (block.list.previous ?? block.item) : block.type === 'table' && block.previous;
  const text = intro && (intro.type === 'paragraph' || intro.type === 'item') ? intro.passage.text : '';
  const head = block.type === 'table' ? block.rows[0]! : [];
  return [lastSentence(text.slice(-2 * LONGEST_SENTENCE)), ...head.map((cell) => cell.text)].join(' ');
}

function isExcused({ block, passage: { text }, mark: { start, end }, row }: Mention): boolean {
  const before = lastSentence(text.slice(Math.max(0, start - 2 * LONGEST_SENTENCE), start - 1));
  const [after] = withoutCode(text.slice(end + 1, end + LONGEST_SENTENCE)).split(SENTENCE_END);
  return (
    INDEFINITE.test(before) ||
    EXCUSE_BEFORE.test(`${leadIn(block)} ${before}`) ||
    EXCUSE_AFTER.test([after, ...row.map((cell) => withoutCode(cell.text))].join(' ')) ||
    headingsOf(block).some((heading) => EXCUSE_IN_HEADING.test(heading.passage.text))
  );
}

function madeInFences(blocks: Block[]): Set<string> {
  const fences = blocks.flatMap((block) => (block.type === 'code' ? `${block.meta}\n${block.passage.text}` : []));
  return new Set(fences.flatMap((fence) => Array.from(fence.matchAll(MADE_IN_FENCE), (match) => match[1]!)));
}

/**
 * Tells whether a page gives a reason for a file's absence: the reader creates it, or it is planned, gone, an example,
 * or in another repository. One such mention covers the others on the page.
 */
export function excuser(blocks: Block[], mentionsByPath: Map<string, Mention[]>): (path: string) => boolean {
  const answers = new Map<string, boolean>();
  let made: Set<string> | undefined;
  return (path) => {
    if (!answers.has(path)) {
      answers.set(path, mentionsByPath.get(path)!.some(isExcused) || (made ??= madeInFences(blocks)).has(path));
    }
    return answers.get(path)!;
  };
}

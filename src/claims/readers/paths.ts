import { headingsOf, passagesOf, type Block } from '../document/model.js';
import type { Mark, Passage, Token } from '../document/passage.js';
import type { Page } from '../page.js';
import { PLACEHOLDER } from './links.js';
import { isAttribution } from './quotes.js';

export interface PathClaim {
  kind: 'path';
  token: Token;
  /** Whether the words around it give a reason for the file to be absent. Asked only of a missing file. */
  isExcused(): boolean;
}

/** A file name with an extension under at least one folder, then perhaps a line or a symbol. */
const FILE_PATH = /^((?:[\w.-]+\/)+[\w.-]*\w\.[a-z][a-z\d]{0,7})(?:[:#][\w:.,–-]+)?$/;

const cues = (...groups: string[]): RegExp => new RegExp(String.raw`\b(?:${groups.join('|')})(?!\w)`, 'i');

const TO_BE_MADE =
  'creat\\w+|add(?:s|ing)?|new|writ(?:es?|ten|ing)|saved?|saves|generat\\w+|produces?|outputs?|cop(?:y|ies)';
const TO_BE_PUT = 'put|placed?|drop|make|scaffold\\w*|emits?|download\\w*|stored|install\\w*|named?';
const TO_COME = 'will|would|future|planned|propos\\w+|roadmap|todo|yet|should|could';
const GONE =
  'removed?|deleted?|renamed?|moved|former\\w*|old|legacy|previous\\w*|replac\\w+|was|were|no longer|used to|instead of';
const NOT_OURS = 'your|their|upstream|(?:another|other|separate|that|target|external) (?:repo\\w*|project)';
const SUPPOSED =
  'e\\.g\\.|examples?|such as|like|say|suppose|imagine|if|defaults?|can|may|optional\\w*|(?:is|has) no|not exist|missing';

/** "A `docs/STYLE.md`" is any such file, not ours. */
const INDEFINITE = /\ban? `$/i;
const EXCUSE = cues(TO_BE_MADE, TO_BE_PUT, TO_COME, GONE, NOT_OURS, SUPPOSED);
const EXCUSING_HEADING = cues(
  'future|planned|propos\\w+|roadmap|todo|plan|phase|migrat\\w+|examples?|tutorial|upstream',
  'creat\\w+|add(?:ing)?|new',
);

/** The sentence around a mark, with its code left out: the "new" in `src/new.ts` excuses nothing. */
function sentenceAround({ text }: Passage, { start, end }: Mark): string {
  const before = text
    .slice(Math.max(0, start - 400), start - 1)
    .split(/(?<!e\.g|i\.e)[.!?]\s/)
    .at(-1);
  const after = text.slice(end + 1, end + 400).split(/[.!?]\s/)[0];
  return `${before} ${after}`.replace(/`[^`]*`/g, ' ');
}

/** What introduces a list item or a table: the item above it, or the paragraph before. */
function leadIn(block: Block): string {
  const intro = block.type === 'item' ? (block.list.previous ?? block.item) : block.type === 'table' && block.previous;
  if (!intro || (intro.type !== 'paragraph' && intro.type !== 'item')) return '';
  return intro.passage.text.split(/(?<!e\.g)[.!?]\s/).at(-1)!;
}

function isExcused(block: Block, passage: Passage, mark: Mark): boolean {
  const row = block.type === 'table' ? [block.rows[0]!, block.rows.find((cells) => cells.includes(passage))!] : [];
  const context = [leadIn(block), ...row.flat().map(({ text }) => text)].join(' ').replace(/`[^`]*`/g, ' ');
  return (
    INDEFINITE.test(passage.text.slice(Math.max(0, mark.start - 5), mark.start)) ||
    EXCUSE.test(`${sentenceAround(passage, mark)} ${context}`) ||
    headingsOf(block).some((heading) => EXCUSING_HEADING.test(heading.passage.text))
  );
}

/** A page that shows a file being written, or gives its content under its name, leaves the making to the reader. */
function isShownInFence(blocks: Block[], path: string): boolean {
  const escaped = path.replaceAll('.', String.raw`\.`);
  const made = new RegExp(
    String.raw`(?:>|\btouch|\btee|\b(?:cp|mv) \S+|-o|^\s*(?:#|//)|title=)\s*["']?${escaped}`,
    'm',
  );
  return blocks.some((block) => block.type === 'code' && made.test(`${block.meta}\n${block.passage.text}`));
}

/** Paths in backticks. On a page about the past they make no claim. */
export function* readPaths({ blocks, source, isHistory }: Page): Iterable<PathClaim> {
  if (isHistory) return;
  const excuses = new Map<string, (() => boolean)[]>();
  for (const block of blocks) {
    for (const passage of passagesOf(block)) {
      for (const mark of passage.marks) {
        const path = mark.kind === 'code' ? FILE_PATH.exec(passage.text.slice(mark.start, mark.end))?.[1] : undefined;
        if (!path || PLACEHOLDER.test(path)) continue;
        // A link's address says which file is meant, and its label may be any short form of that.
        if (passage.markAt(mark.start, 'link') || passage.markAt(mark.start, 'deleted')) continue;
        const token = passage.token(mark.start, mark.start + path.length);
        if (isAttribution(source.lineText(token.span.line))) continue;
        // Once a page has said that the reader creates a file, it may name that file freely.
        const onPage = excuses.get(path) ?? [() => isShownInFence(blocks, path)];
        onPage.push(() => isExcused(block, passage, mark));
        excuses.set(path, onPage);
        yield { kind: 'path', token, isExcused: () => onPage.some((excuse) => excuse()) };
      }
    }
  }
}

import { passagesOf, type Block } from '../document/model.js';
import type { Passage, Token } from '../document/passage.js';
import type { Page } from '../page.js';
import { excusedPaths, type Mention } from '../path-excuses.js';
import { PLACEHOLDER } from './links.js';
import { isInAttribution } from './quotes.js';

export interface PathClaim {
  kind: 'path';
  token: Token;
  /** Whether the page gives a reason for the file to be absent. It costs time, so ask only of a missing file. */
  isExcused(): boolean;
}

/** A file name with an extension under at least one folder, then perhaps a line or a symbol. */
const FILE_PATH = /^((?:[\w.-]+\/)+[\w.-]*\w\.[a-z][a-z\d]{0,7})(?:[:#][\w:.,–-]+)?$/;

function* mentionsIn(block: Block, passage: Passage, row: Passage[]): Iterable<Mention> {
  let skipUntil = 0;
  for (const mark of passage.marks) {
    // A link's address says which file is meant, and its label may be any short form of that.
    if (mark.kind === 'link' || mark.kind === 'deleted') skipUntil = Math.max(skipUntil, mark.end);
    if (mark.kind !== 'code' || mark.start < skipUntil) continue;
    const path = FILE_PATH.exec(passage.text.slice(mark.start, mark.end))?.[1];
    if (path && !PLACEHOLDER.test(path)) yield { path, block, passage, mark, row };
  }
}

/** Paths in backticks. On a page about the past they make no claim. */
export function* readPaths({ blocks, source, isHistory }: Page): Iterable<PathClaim> {
  if (isHistory) return;
  const mentions: Mention[] = [];
  for (const block of blocks) {
    for (const cells of block.type === 'table' ? block.rows : [passagesOf(block)]) {
      const row = block.type === 'table' ? cells : [];
      for (const passage of cells) for (const mention of mentionsIn(block, passage, row)) mentions.push(mention);
    }
  }
  let excused: Set<string> | undefined;
  for (const { path, passage, mark } of mentions) {
    if (isInAttribution(source, mark.source.start)) continue;
    const token = passage.token(mark.start, mark.start + path.length);
    yield { kind: 'path', token, isExcused: () => (excused ??= excusedPaths(blocks, mentions)).has(path) };
  }
}

import type { Doc } from '../doc.js';
import type { Block } from '../document/model.js';
import type { Mark, Passage, Token } from '../document/passage.js';
import { excuser, type Mention } from '../path-excuses.js';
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

function pathsIn(passage: Passage): { path: string; mark: Mark }[] {
  const paths = [];
  let skipUntil = 0;
  for (const mark of passage.marks) {
    // A link's address says which file is meant, and its label may be any short form of that.
    if (mark.kind === 'link' || mark.kind === 'deleted') skipUntil = Math.max(skipUntil, mark.end);
    if (mark.kind !== 'code' || mark.start < skipUntil) continue;
    const path = FILE_PATH.exec(passage.text.slice(mark.start, mark.end))?.[1];
    if (path && !PLACEHOLDER.test(path)) paths.push({ path, mark });
  }
  return paths;
}

/** Paths in backticks. On a page about the past they make no claim. */
export function readPaths({ blocks, source, isHistory }: Doc): PathClaim[] {
  if (isHistory) return [];
  const claims: PathClaim[] = [];
  const mentions = new Map<string, Mention[]>();
  const isExcused = excuser(blocks, mentions);
  const read = (block: Block, passage: Passage, row: Passage[]): void => {
    if (passage.marks.length === 0 || !passage.text.includes('/')) return;
    for (const { path, mark } of pathsIn(passage)) {
      if (isInAttribution(source, mark.source.start)) continue;
      if (!mentions.has(path)) mentions.set(path, []);
      mentions.get(path)!.push({ block, passage, mark, row });
      const token = passage.token(mark.start, mark.start + path.length);
      claims.push({ kind: 'path', token, isExcused: () => isExcused(path) });
    }
  };
  for (const block of blocks) {
    if (block.type === 'table') for (const row of block.rows) row.forEach((cell) => read(block, cell, row));
    else if (block.type !== 'list') read(block, block.passage, []);
  }
  return claims;
}

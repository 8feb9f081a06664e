import { appendTo } from '../../base/group-by.js';
import type { Doc } from '../doc.js';
import { forEachPassage } from '../document/model.js';
import type { Mark, Passage, Token } from '../document/passage.js';
import { PLACEHOLDER } from './links.js';
import { isInAttribution } from './quotes.js';

export interface PathClaim {
  kind: 'path';
  token: Token;
  /** All mentions of this path on its page. */
  mentions: Token[];
}

/** A file name with an extension under at least one folder, then perhaps a line or a symbol. */
const FILE_PATH = /^((?:[\w.-]+\/)+[\w.-]*\w\.[a-z][a-z\d]{0,7})(?:[:#][\w:.,–-]+)?$/;

function pathsIn(passage: Passage): { path: string; mark: Mark }[] {
  const paths = [];
  let skipUntil = 0;
  for (const mark of passage.marks) {
    // A link's address says which file is meant, and its label may be any short form of that.
    if (mark.kind === 'link') skipUntil = Math.max(skipUntil, mark.end);
    if (mark.kind !== 'code' || mark.start < skipUntil) continue;
    const path = FILE_PATH.exec(passage.text.slice(mark.start, mark.end))?.[1];
    if (path && !PLACEHOLDER.test(path)) paths.push({ path, mark });
  }
  return paths;
}

/** Paths in backticks. On a page about the past they make no claim. */
export function readPaths({ blocks, source, isHistory }: Doc): PathClaim[] {
  if (isHistory) return [];
  const byPath = new Map<string, Token[]>();
  forEachPassage(blocks, (passage) => {
    if (passage.marks.length === 0 || !passage.text.includes('/')) return;
    for (const { path, mark } of pathsIn(passage)) {
      if (!isInAttribution(source, mark.source.start))
        appendTo(byPath, path, passage.token(mark.start, mark.start + path.length));
    }
  });
  return [...byPath.values()].flatMap((mentions) => mentions.map((token) => ({ kind: 'path', token, mentions })));
}

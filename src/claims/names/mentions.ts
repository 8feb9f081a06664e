import { LIMITS } from '../../base/limits.js';
import type { Passage, Range } from '../document/passage.js';
import type { NameIndex, Resolution } from './name-index.js';

/** A word that may be a name: one of several words joined, or any word in backticks. */
export interface Mention extends Range {
  text: string;
  /** It is all that a code span holds, but for arguments in brackets. */
  isCode: boolean;
  resolution?: Resolution;
}

export const NAME = String.raw`[A-Za-z_]\w*(?:[.-]\w+)*`;

const CANDIDATE = /\b[A-Za-z][a-z\d]*(?:[A-Z_]\w*|(?=[.-]\w))(?:[.-]\w+)*|(?<=`)[A-Za-z]\w*(?=[`(])/g;

export function mentionAt({ text }: Passage, start: number, end: number, names: NameIndex): Mention {
  const word = text.slice(start, end);
  const isCode = text[start - 1] === '`' && (text[end] === '`' || text[end] === '(');
  const resolution = word.length <= LIMITS.nameLength ? names.resolve(word) : undefined;
  return { start, end, text: word, isCode, resolution };
}

export function mentionsIn(passage: Passage, names: NameIndex): Mention[] {
  const mentions = [];
  for (let found = CANDIDATE.exec(passage.text); found; found = CANDIDATE.exec(passage.text)) {
    if (found[0].length <= LIMITS.nameLength)
      mentions.push(mentionAt(passage, found.index, CANDIDATE.lastIndex, names));
  }
  return mentions;
}

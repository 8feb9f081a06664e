import { LIMITS } from '../../base/limits.js';
import { lastAtOrBefore, type Passage, type Range } from '../document/passage.js';
import type { NameIndex, Resolution } from './name-index.js';
import type { Subject } from './subjects.js';
import { isCompound } from './words.js';

/** A word that may be a name: one of several words joined, or any word in backticks. */
export interface Mention extends Range {
  text: string;
  /** It is all that a code span holds, but for arguments in brackets. */
  isCode: boolean;
  resolution?: Resolution;
}

export const NAME = String.raw`(?:[A-Za-z_]|\d[a-z]+_)\w*(?:[.-]\w+)*`;

const CANDIDATE = /\b(?:[A-Za-z]|\d(?=[a-z]+_))[a-z\d]*(?:[A-Z_]\w*|(?=[.-]\w))(?:[.-]\w+)*|(?<=`)[A-Za-z]\w*(?=[`(])/g;

/** The mention of a word that is written at this index. */
export function mentionAt({ text }: Passage, start: number, written: string, names: NameIndex): Mention {
  const end = start + written.length;
  const isCode = text[start - 1] === '`' && (text[end] === '`' || text[end] === '(');
  const word = written.length <= LIMITS.nameLength ? names.wordOf(written) : undefined;
  return { start, end, text: word?.text ?? written, isCode, resolution: word?.resolution };
}

export function mentionsIn(passage: Passage, names: NameIndex): Mention[] {
  const mentions = [];
  for (let found = CANDIDATE.exec(passage.text); found; found = CANDIDATE.exec(passage.text)) {
    if (found[0].length <= LIMITS.nameLength) mentions.push(mentionAt(passage, found.index, found[0], names));
  }
  return mentions;
}

/** The mentions that start in a range, found without a look at the others. */
export function mentionsWithin(mentions: readonly Mention[], { start, end }: Range): Mention[] {
  return mentions.slice(lastAtOrBefore(mentions, start - 1) + 1, lastAtOrBefore(mentions, end - 1) + 1);
}

/** What a mention names beyond doubt: not by shorthand, and not as an everyday word. */
export function subjectOf({ text, isCode, resolution }: Mention): Subject | undefined {
  return resolution?.spelling !== 'shorthand' && (isCode || isCompound(text)) ? resolution?.subject : undefined;
}

import type { Range } from '../document/passage.js';

/** The text on each side of some words. */
export interface Surroundings {
  before: string;
  after: string;
}

/** No cue reaches further, which also keeps the work on a huge paragraph linear. */
const REACH = 300;

// In plain text, the end of a string literal or of a tag and the start of a bullet end a sentence too.
const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|etc|incl))[.!?]["')]*\s+(?![a-z\s])|[。！？]|['">][,;]?[ \t]*\n|\n\s*[-*•] /;
const CLAUSE_END = /[;—–]| - |,? (?:but|so|while|whereas|because) |, (?:and|then) (?=[a-z])|(?<![`)]), (?:and|then) /;

function narrow({ before, after }: Surroundings, boundary: RegExp): Surroundings {
  const end = after.search(boundary);
  return {
    before: boundary.test(before) ? before.split(boundary).pop()! : before,
    after: end < 0 ? after : after.slice(0, end),
  };
}

export function sentenceAround(text: string, { start, end }: Range): Surroundings {
  return narrow(
    { before: text.slice(Math.max(0, start - REACH), start), after: text.slice(end, end + REACH) },
    SENTENCE_END,
  );
}

/** With one space for each line break. */
export function unwrapped({ before, after }: Surroundings): Surroundings {
  return { before: before.replace(/\s+/g, ' '), after: after.replace(/\s+/g, ' ') };
}

export function clauseOf(sentence: Surroundings): Surroundings {
  return narrow(sentence, CLAUSE_END);
}

export function lineAround(text: string, range: Range): Surroundings {
  return narrow(sentenceAround(text, range), /\n/);
}

export function lastSentence(text: string): string {
  const end = text.trimEnd().length;
  return sentenceAround(text, { start: end, end }).before;
}

/** The index after the bracket that closes the one at `open`; undefined where none does nearby. */
export function afterBracket(text: string, open: number): number | undefined {
  let depth = 0;
  for (let index = open; index < Math.min(text.length, open + 2 * REACH); index += 1) {
    if (text[index] === '(') depth += 1;
    else if (text[index] === ')' && --depth === 0) return index + 1;
  }
  return undefined;
}

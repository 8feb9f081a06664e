import type { Passage, Range } from '../../claims/document/passage.js';

/** In doubt it sees no end, since a passage may be cut only where a sentence surely ends. */
const SENTENCE_END =
  /(?<!\b(?:\w|e\.g|i\.e|vs|etc|incl|approx|cf|No|Fig|Mr|Ms|Dr))[.!?]["')]*\s+(?=[\p{Lu}`"(])|[。！？]\s*/gu;
const LEADS_IN =
  /[:：]\s*$|\b(?:as follows|the following|(?:shown|listed|described|example|table|list|steps) below|like (?:this|so))\b[^.!?]*[.!?]?\s*$/i;
const LEANS_BACK =
  /^\W*(?:it|its|this|that|these|those|they|their|them|such|both|either|neither|each of|the (?:same|other|latter|former)|then|next|now|finally|afterwards?|after that|here|so|thus|therefore|also|and|or|but|yet|however|instead|otherwise|alternatively|similarly|likewise|for (?:example|instance)|in (?:that|this) case|if (?:so|not))\b|\babove\b/i;
const TAKES_BACK =
  /^\W*(?:but|yet|however|unless|except|only|never|not|do not|don't|otherwise|instead|note|beware|warning)\b/i;

/** The generators' own syntax, where the reader of pages leaves it as text. Only the site's build can show it. */
export const RAW_MARKUP =
  /(?<![\w:])::?(?!pack\[)[a-z][\w-]*\[|^[ \t]*(?:::|!!!|\?\?\?|=== )|-8<-|\{[{%]|\{: ?[.#]|\{ ?\.[a-z]/m;

const count = (text: string, character: string): number => text.split(character).length - 1;

export function sentencesOf(passage: Passage): Range[] {
  const { text } = passage;
  const sentences: Range[] = [];
  let start = 0;
  for (const { 0: ending, index } of text.matchAll(SENTENCE_END)) {
    const end = index + ending.length;
    const words = text.slice(Math.max(start, end - 1000), end);
    if (passage.markAt(index, 'code') || count(words, '(') > count(words, ')')) continue;
    sentences.push({ start, end });
    start = end;
  }
  return text.slice(start).trim() === '' ? sentences : [...sentences, { start, end: text.length }];
}

/** Whether a text ends by pointing to what follows it. */
export const leadsIn = (text: string): boolean => LEADS_IN.test(text.slice(-300));

/** Whether a sentence needs what stands before it. */
export const leansBack = (sentence: string): boolean => LEANS_BACK.test(sentence);

/** Whether a sentence limits the one before it, which would say too much alone. */
export const takesBack = (sentence: string): boolean => TAKES_BACK.test(sentence);

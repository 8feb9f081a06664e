import { failingAs, PackError } from '../errors.js';
import type { DocsLibrary } from './library.js';
import type { PassageIndex } from './passage-index.js';
import { keyWords } from './words.js';

/** Search ranks by rare words, and grounding by share of words, so the best may not be the first. */
const CANDIDATES = 20;

export interface Citation {
  claim: string;
  file: string;
  heading: string;
  line: number;
  passage: string;
  score: number;
}

export interface Grounding {
  citations: Citation[];
  ungrounded: string[];
  all_grounded: boolean;
  grounded_text: string;
  summary: string;
}

/** `known` keeps the words of each passage from one claim to the next. */
function bestCitation(claim: string, index: PassageIndex, known: Map<string, Set<string>>): Citation | undefined {
  const words = [...new Set(keyWords(claim))];
  const citations = index.search(claim, CANDIDATES).map(({ file, heading, line, text }) => {
    const headed = `${heading} ${text}`;
    const present = known.get(headed) ?? new Set(keyWords(headed));
    known.set(headed, present);
    const share = words.filter((word) => present.has(word)).length / words.length;
    return { claim, file, heading, line, passage: text, score: Number(share.toFixed(2)) };
  });
  return citations.sort((a, b) => b.score - a.score)[0];
}

/** Puts a Markdown footnote after each cited claim. Claims that cite one passage share its note. */
function withFootnotes(text: string, cited: { end: number; citation: Citation }[]): string {
  const labels = new Map<string, string>();
  let [marked, done] = ['', 0];
  for (const { end, citation } of cited) {
    const place = `${citation.file}, line ${citation.line}`;
    if (!labels.has(place)) labels.set(place, `[^doc-${labels.size + 1}]`);
    marked += text.slice(done, end) + labels.get(place);
    done = end;
  }
  const notes = Array.from(labels, ([place, label]) => `${label}: ${place}\n`);
  return notes.length === 0 ? text : `${(marked + text.slice(done)).trimEnd()}\n\n${notes.join('')}`;
}

export async function ground(text: string, minScore: number, docs: DocsLibrary): Promise<Grounding> {
  const { sentencesOf } = await import('./sentences.js');
  const sentences = await failingAs('invalid_input', '"text" cannot be read', () => sentencesOf(text));
  const claims = sentences.filter((sentence) => keyWords(sentence.text).length > 0);
  if (claims.length === 0) throw new PackError('invalid_input', '"text" has no sentence outside headings and code.');
  const index = await docs.index();
  const known = new Map<string, Set<string>>();
  const cited = [];
  const ungrounded = [];
  for (const { text: claim, end } of claims) {
    const citation = bestCitation(claim, index, known);
    if (citation && citation.score >= minScore) cited.push({ end, citation });
    else ungrounded.push(claim);
  }
  return {
    citations: cited.map(({ citation }) => citation),
    ungrounded,
    all_grounded: ungrounded.length === 0,
    grounded_text: withFootnotes(text, cited),
    summary: `${cited.length} of ${claims.length} claims cited; ${ungrounded.length} with no source`,
  };
}

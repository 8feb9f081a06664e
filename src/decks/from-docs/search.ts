import { DeckError } from '../errors.js';
import type { ProducerJob } from '../job.js';

export type Hit = {
  file: string;
  heading: string;
  line: number;
  text: string;
  score: number;
};

const MOST_HITS = 300;
const MOST_WORDS = 20;
/** A word in this many passages is a subject of the docs, even where it heads no section. */
const MANY_HITS = 9;
/** Words of an intent that are not its subject. */
const FRAMING = new Set(
  `the and for from into are can does its our your this that how what when where which who why with about all new first
  second third quick short brief deep dive intro introduction introducing overview tour talk deck guide basics explain
  explained explaining understanding learning getting using working works beginners newcomers developers engineers
  managers team users`.split(/\s+/),
);

export async function search({ caller, signal }: ProducerJob, query: string): Promise<Hit[]> {
  const result = await caller.call('docs.search', { query, limit: MOST_HITS }, signal);
  if (!result.ok) throw new DeckError(`docs.search failed: ${result.error.message}`);
  return (result.output as { results: Hit[] }).results;
}

const isSamePassage = (a: Hit, b: Hit): boolean => a.file === b.file && a.line === b.line;

/**
 * Some word of almost any intent stands somewhere in the docs. They are about it only where the best pages have most
 * of its words, and one of those heads a section, keeps coming up, or shares a passage with half of the others. A word
 * that is only mentioned counts where it stands with the rest: in a passage with another, or on the very best page.
 */
export async function isCovered(job: ProducerJob, bestPages: readonly string[]): Promise<boolean> {
  const words = [...new Set(job.intent.match(/\p{L}{3,}|\b[A-Z]{2}\b/gu))]
    .filter((word) => !FRAMING.has(word.toLowerCase()))
    .slice(0, MOST_WORDS);
  if (words.length === 0) return true;
  const found: { hits: Hit[]; isSubject: boolean }[] = [];
  for (const word of words) {
    const hits = (await search(job, word)).filter(({ file }) => bestPages.includes(file));
    const heads = ({ file, heading }: Hit): boolean =>
      `${file} ${heading}`.toLowerCase().includes(word.slice(0, 5).toLowerCase());
    found.push({ hits, isSubject: hits.length >= MANY_HITS || hits.some(heads) });
  }
  const wordsIn = (passage: Hit): number =>
    found.filter(({ hits }) => hits.some((hit) => isSamePassage(hit, passage))).length;
  const counted = found.filter(
    ({ hits, isSubject }) => isSubject || hits.some((hit) => hit.file === bestPages[0] || wordsIn(hit) > 1),
  );
  return (
    counted.length > words.length / 2 &&
    counted.some(({ hits, isSubject }) => isSubject || hits.some((hit) => wordsIn(hit) >= words.length / 2))
  );
}

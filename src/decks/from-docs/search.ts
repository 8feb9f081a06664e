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

/**
 * Some word of almost any intent stands somewhere in the docs. They are about it only where the best pages have most
 * of its words, and one of those heads a section, keeps coming up, or shares a passage with half of the others.
 */
export async function isCovered(job: ProducerJob, bestPages: readonly string[]): Promise<boolean> {
  const words = [...new Set(job.intent.match(/\p{L}{3,}|\b[A-Z]{2}\b/gu))]
    .filter((word) => !FRAMING.has(word.toLowerCase()))
    .slice(0, MOST_WORDS);
  if (words.length === 0) return true;
  const found: { stem: string; hits: Hit[] }[] = [];
  for (const word of words) {
    const hits = (await search(job, word)).filter(({ file }) => bestPages.includes(file));
    if (hits.length > 0) found.push({ stem: word.slice(0, 5).toLowerCase(), hits });
  }
  if (found.length <= words.length / 2) return false;
  const wordsIn = ({ file, line }: Hit): number =>
    found.filter(({ hits }) => hits.some((hit) => hit.file === file && hit.line === line)).length;
  return found.some(
    ({ stem, hits }) =>
      hits.length >= MANY_HITS ||
      hits.some((hit) => `${hit.file} ${hit.heading}`.toLowerCase().includes(stem) || wordsIn(hit) >= words.length / 2),
  );
}

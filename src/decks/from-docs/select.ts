import type { ProducerJob } from '../job.js';
import type { Grammar } from '../skill.js';
import { draftPage, type Draft, type DraftedPage } from './drafts.js';
import { isCovered, search, type Hit } from './search.js';

export interface Slide extends Draft {
  page: DraftedPage;
  score: number;
}

const MOST_PAGES = 5;
const MOST_SLIDES = 9;
/** Below this share of the best score, a slide only happens to hold a word of the intent. */
const LEAST_RELEVANCE = 0.08;

/** A page counts by its best few passages, so that neither one lucky match nor sheer length wins. */
function rankPages(hits: Hit[]): { file: string; hits: Hit[]; weight: number }[] {
  return [...new Set(hits.map(({ file }) => file))]
    .map((file) => hits.filter((hit) => hit.file === file))
    .map((own) => ({
      file: own[0]!.file,
      hits: own,
      weight: own.slice(0, 5).reduce((sum, { score }) => sum + score, 0),
    }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_PAGES);
}

/** A talk that stays on few pages, and takes the opening of each page and section, hangs together best. */
function scoreDrafts(page: DraftedPage, hits: Hit[], weight: number): Slide[] {
  const overlaps = ({ line, text }: Hit, [first, last]: Draft['lines']): boolean =>
    line <= last && line + text.split('\n').length > first;
  const matches = page.drafts.map(({ lines }) => hits.find((hit) => overlaps(hit, lines))?.score ?? 0);
  // Where much of a page matches, the rest of it is on the subject too.
  const share = matches.filter(Boolean).length / matches.length;
  const background = share > 1 / 3 ? share * hits[0]!.score : 0;
  return page.drafts.map((draft, index) => {
    const position = index === 0 ? 2 : draft.titles === page.drafts[index - 1]!.titles ? 0.4 : 1;
    // One paragraph makes a thin slide, and so does code with no word of explanation.
    const substance = draft.pieces === 1 && ['statement', 'code'].includes(draft.kind) ? 0.5 : 1;
    return { ...draft, page, score: (matches[index]! + background) * weight * position * substance };
  });
}

function hasRunOver(slides: Slide[], longest = Infinity): boolean {
  return slides.some(
    ({ kind }, index) => index >= longest && slides.slice(index - longest, index).every((other) => other.kind === kind),
  );
}

/** The best candidates, in their own order: first one of each required kind, then those that make no long run. */
function choose(candidates: Slide[], { required, longestRun }: Grammar, fewest: number): Slide[] {
  const ranked = candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  const chosen = new Set(required.flatMap((kind) => ranked.find((slide) => slide.kind === kind) ?? []));
  const inOrder = (next?: Slide): Slide[] => candidates.filter((slide) => chosen.has(slide) || slide === next);
  for (const slide of ranked) {
    const isRelevant = slide.score >= ranked[0]!.score * LEAST_RELEVANCE;
    if (chosen.size < MOST_SLIDES && isRelevant && !hasRunOver(inOrder(slide), longestRun)) chosen.add(slide);
  }
  // A long run is a warning, and too few slides an error.
  for (const slide of ranked) if (chosen.size < fewest) chosen.add(slide);
  return inOrder();
}

/** The slides that best answer the intent: the best page first, and each page in its own order. */
export async function selectSlides(grammar: Grammar, job: ProducerJob, fewest: number): Promise<Slide[]> {
  const ranked = rankPages(await search(job, job.intent));
  const bestPages = ranked.map(({ file }) => file);
  if (!(await isCovered(job, bestPages))) return [];
  const candidates: Slide[] = [];
  for (const { file, hits, weight } of ranked) {
    const page = job.readPage(file);
    if (page) candidates.push(...scoreDrafts(draftPage(page, grammar.allowed), hits, weight));
  }
  // Docs repeat themselves, and a talk must not.
  const distinct = candidates.filter(
    ({ body }, index) => candidates.findIndex((other) => other.body === body) === index,
  );
  return choose(distinct, grammar, fewest);
}

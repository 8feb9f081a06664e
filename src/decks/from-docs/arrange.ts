import { plural } from '../../base/words.js';
import { DeckError } from '../errors.js';
import type { ProducerJob } from '../job.js';
import { escapeHtml, inShell } from '../shell.js';
import type { Grammar } from '../skill.js';
import { FEWEST_SLIDES } from '../validate.js';
import type { DraftedPage } from './drafts.js';
import { hasLiveCount } from './render.js';
import { selectSlides, type Slide } from './select.js';

/** A shorter talk needs no agenda. */
const FEWEST_TOPICS = 5;

function section(kind: string, heading: string, body: string, pages: DraftedPage[]): string {
  const sources = pages.map(({ file }) => `<cite>${escapeHtml(file)}</cite>`).join(', ');
  return `<section class="slide" data-type="${kind}">
${heading}
<div class="body">
${body.trim()}
</div>
<footer>${pages.length > 1 ? 'Sources' : 'Source'}: ${sources}</footer>
</section>`;
}

function descriptionOf({ description = '' }: DraftedPage): string {
  return hasLiveCount(description) ? '' : escapeHtml(description);
}

function passageSlide({ kind, heading, body, page }: Slide): string {
  const title = escapeHtml(page.title);
  return section(kind, `<h2>${heading === title ? '' : `<small>${title}</small> `}${heading}</h2>`, body, [page]);
}

function frame(title: string, topics: string[], pages: DraftedPage[]): Record<'title' | 'agenda' | 'closing', string> {
  const reading = pages.map(
    (page) => `<li><strong>${escapeHtml(page.title)}</strong> <small>${descriptionOf(page)}</small></li>`,
  );
  return {
    title: section('title', `<h1>${escapeHtml(title)}</h1>`, `<p>${descriptionOf(pages[0]!)}</p>`, pages),
    agenda: section(
      'agenda',
      '<h2>What this covers</h2>',
      `<ol>${topics.map((topic) => `<li>${topic}</li>`).join('\n')}</ol>`,
      pages,
    ),
    closing: section('closing', '<h2>Read on</h2>', `<ul>${reading.join('\n')}</ul>`, pages),
  };
}

/** The producer with no model. Every sentence on its slides is the docs' own. */
export async function arrangeDeck(grammar: Grammar, job: ProducerJob): Promise<string> {
  const allows = (kind: string): boolean => grammar.allowed.includes(kind);
  const fewest = FEWEST_SLIDES - ['title', 'closing'].filter(allows).length;
  const slides = await selectSlides(grammar, job, fewest);
  if (slides.length < fewest) {
    const found = `it fills ${plural(slides.length, 'slide')} of the kinds that the skill allows, and a deck needs ${fewest}`;
    const advice = 'Try a broader intent, in the words that the docs use.';
    throw new DeckError(`The docs hold too little material on ${JSON.stringify(job.intent)}: ${found}. ${advice}`);
  }
  const title = job.intent.trim();
  const topics = [...new Set(slides.map(({ heading }) => heading))];
  const around = frame(title, topics, [...new Set(slides.map(({ page }) => page))]);
  const hasAgenda = grammar.required.includes('agenda') || (allows('agenda') && topics.length >= FEWEST_TOPICS);
  const sections = [
    allows('title') && around.title,
    hasAgenda && around.agenda,
    ...slides.map(passageSlide),
    allows('closing') && around.closing,
  ];
  return inShell(title, sections.filter(Boolean).join('\n'));
}

import { plural } from '../../base/words.js';
import { DeckError } from '../errors.js';
import type { ProducerJob } from '../job.js';
import { VERBATIM } from '../meaning.js';
import { escapeHtml, inShell } from '../shell.js';
import type { Grammar } from '../skill.js';
import { FEWEST_SLIDES } from '../validate.js';
import type { DraftedPage } from './drafts.js';
import { selectSlides, type Slide } from './select.js';

/** A shorter talk needs no agenda. */
const FEWEST_TOPICS = 5;

function section(kind: string, heading: string, body: string, pages: DraftedPage[], isVerbatim = false): string {
  const sources = pages.map(({ file }) => `<cite>${escapeHtml(file)}</cite>`).join(', ');
  return `<section class="slide" data-type="${kind}"${isVerbatim ? ` ${VERBATIM}` : ''}>
${heading}
<div class="body">
${body.trim()}
</div>
<footer>${pages.length > 1 ? 'Sources' : 'Source'}: ${sources}</footer>
</section>`;
}

function passageSlide({ kind, titles, body, page }: Slide): string {
  const above = titles.length > 1 ? `<small>${titles.slice(0, -1).join(' › ')}</small> ` : '';
  return section(kind, `<h2>${above}${titles.at(-1)}</h2>`, body, [page], true);
}

function frame(title: string, topics: string[], pages: DraftedPage[]): Record<'title' | 'agenda' | 'closing', string> {
  const reading = pages.map((page) => `<li><strong>${page.title}</strong> <small>${page.description}</small></li>`);
  return {
    title: section('title', `<h1>${escapeHtml(title)}</h1>`, `<p>${pages[0]!.description}</p>`, pages),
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
  // A heading further down may mean nothing, or the opposite, without those above it.
  const topics = [...new Set(slides.map(({ titles }) => titles[1] ?? titles[0]!))];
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

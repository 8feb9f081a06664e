import { plural } from '../base/words.js';
import { DeckError } from './errors.js';
import { externalReferences } from './external.js';
import { attributeOf, parseHtml, slidesIn, type HtmlNode } from './html.js';
import { meaningErrors } from './meaning.js';
import type { ReadPage } from './pages.js';
import type { Grammar } from './skill.js';

export const FEWEST_SLIDES = 5;
const USUAL_SLIDES = { least: 8, most: 15 };

export interface Validation {
  ok: boolean;
  slides: number;
  errors: string[];
  warnings: string[];
}

function kindErrors(kinds: string[], { allowed, required }: Grammar): string[] {
  const absent = required.filter((kind) => !kinds.includes(kind));
  const refused = kinds.flatMap((kind, index) => {
    if (allowed.includes(kind)) return [];
    const fault = kind ? `is of the kind "${kind}", which is not allowed` : 'has no data-type';
    return [`Slide ${index + 1} ${fault}. The kinds: ${allowed.join(', ')}.`];
  });
  return [...absent.map((kind) => `No slide is of the required kind "${kind}".`), ...refused];
}

function referenceErrors(document: HtmlNode): string[] {
  return externalReferences(document).map(({ address, element }) => {
    const line = element.sourceCodeLocation?.startLine ?? 1;
    return `The <${element.tagName}> on line ${line} has an external reference: ${address.slice(0, 200)}`;
  });
}

function runWarnings(kinds: string[], longestRun: number): string[] {
  const warnings: string[] = [];
  let start = 0;
  for (const [index, kind] of kinds.entries()) {
    if (kinds[index + 1] === kind) continue;
    if (index + 1 - start > longestRun) {
      warnings.push(
        `Slides ${start + 1} to ${index + 1} are a run of "${kind}". The longest allowed is ${longestRun}.`,
      );
    }
    start = index + 1;
  }
  return warnings;
}

function validateDocument(document: HtmlNode, grammar: Grammar, readPage?: ReadPage): Validation {
  const slides = slidesIn(document);
  const kinds = slides.map((slide) => attributeOf(slide, 'data-type') ?? '');
  const size = `The deck has ${plural(kinds.length, 'slide')}`;
  const variety = new Set(kinds).size;
  const errors = [...referenceErrors(document), ...kindErrors(kinds, grammar), ...meaningErrors(slides, readPage)];
  const warnings = runWarnings(kinds, grammar.longestRun ?? Infinity);
  if (variety < grammar.leastVariety) {
    warnings.unshift(`The deck has little variety: ${plural(variety, 'kind')} of slide, not ${grammar.leastVariety}.`);
  }
  if (kinds.length < FEWEST_SLIDES) {
    errors.unshift(`${size}, fewer than ${FEWEST_SLIDES}. A slide is a <section class="slide" data-type="…">.`);
  } else if (kinds.length < USUAL_SLIDES.least || kinds.length > USUAL_SLIDES.most) {
    warnings.unshift(`${size}, outside the usual ${USUAL_SLIDES.least} to ${USUAL_SLIDES.most}.`);
  }
  return { ok: errors.length === 0, slides: kinds.length, errors, warnings };
}

/** A bad deck is a result: this does not throw for any HTML. */
export function validateDeck(html: string, grammar: Grammar, readPage?: ReadPage): Validation {
  try {
    return validateDocument(parseHtml(html), grammar, readPage);
  } catch (error) {
    if (!(error instanceof DeckError)) throw error;
    return { ok: false, slides: 0, errors: [error.message], warnings: [] };
  }
}

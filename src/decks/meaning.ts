import { RAW_MARKUP } from './from-docs/sentences.js';
import { attributeOf, childrenOf, elementsIn, hasClass, textOf, type HtmlElement, type HtmlNode } from './html.js';
import { lettersOf, PageText } from './page-text.js';
import type { ReadPage } from './pages.js';

/** A producer sets this on a slide whose words are all the cited page's own. */
export const VERBATIM = 'data-verbatim';

const FRAME = /^(?:h[1-6]|footer|style|script)$/;
/** What a slide adds to the words that it quotes. */
const isAddition = (element: HtmlElement): boolean => hasClass(element, 'label') || hasClass(element, 'extent');

function wordsIn(node: HtmlNode, instead: (element: HtmlElement) => string | undefined): string {
  if (!('tagName' in node)) return textOf(node);
  return instead(node) ?? node.childNodes.map((child) => wordsIn(child, instead)).join('');
}

const excerpt = (text: string): string => JSON.stringify(text.replace(/\s+/g, ' ').trim().slice(0, 80));

/** The faults that show on the slide itself. */
function ownFaults(slide: HtmlElement): string[] {
  const standsIn = (element: HtmlElement): string | undefined =>
    FRAME.test(element.tagName)
      ? ''
      : /^(?:pre|code|svg|img|table|canvas|video)$/.test(element.tagName)
        ? '*. '
        : undefined;
  const prose = wordsIn(slide, standsIn).trim();
  const raw = RAW_MARKUP.exec(prose);
  return [
    ...(/[:：]$/.test(prose) ? [`ends on a lead-in with nothing after it: ${excerpt(prose.slice(-80))}`] : []),
    ...(raw ? [`shows a generator's markup raw: ${excerpt(prose.slice(raw.index))}`] : []),
  ];
}

/** The unbroken runs of a slide. A list or table that was split over slides goes on from its lead-in or its head. */
function runsIn(slide: HtmlElement): string[] {
  const body = childrenOf(slide).find((child) => hasClass(child, 'body')) ?? slide;
  const read = (element: HtmlElement): string | undefined => {
    if (isAddition(element) || (element.parentNode === slide && FRAME.test(element.tagName))) return '';
    const mayResume = (/^[uo]l$/.test(element.tagName) && element.parentNode === body) || element.tagName === 'tbody';
    return mayResume ? `\0${element.childNodes.map((child) => wordsIn(child, read)).join('')}` : undefined;
  };
  return wordsIn(body, read)
    .split('\0')
    .filter((run) => lettersOf(run) !== '');
}

/** Undefined where some place of the page has these words and the slide shows all that they stand under there. */
function missingLabel(places: string[][], slide: HtmlElement): string | undefined {
  const shown = lettersOf(textOf(slide));
  const missing = places.map((labels) => labels.find((label) => !shown.includes(lettersOf(label))));
  return missing.includes(undefined) ? undefined : missing[0];
}

function faultsAgainst(page: PageText, file: string, slide: HtmlElement): string[] {
  return runsIn(slide).flatMap((run) => {
    const places = page.labelsAt(lettersOf(run));
    if (places.length === 0) return [`is no unbroken run of whole sentences of ${file}: ${excerpt(run)}`];
    const label = missingLabel(places, slide);
    return label === undefined ? [] : [`leaves out ${excerpt(label)}, which its text stands under in ${file}`];
  });
}

/** Holds slides to what their pages say. With no `readPage`, only the faults that need no page are found. */
export function meaningErrors(slides: HtmlElement[], readPage?: ReadPage): string[] {
  const pages = new Map<string, PageText | undefined>();
  const faultsOf = (slide: HtmlElement): string[] => {
    if (!readPage || attributeOf(slide, VERBATIM) === undefined) return ownFaults(slide);
    const cite = elementsIn(slide).findLast(({ tagName }) => tagName === 'cite');
    const file = cite ? textOf(cite) : '';
    if (!pages.has(file)) {
      const document = readPage(file);
      pages.set(file, document && new PageText(document));
    }
    const page = pages.get(file);
    return [
      ...ownFaults(slide),
      ...(page ? faultsAgainst(page, file, slide) : [`cites ${excerpt(file)}, which is no readable page of the docs`]),
    ];
  };
  return slides.flatMap((slide, index) => faultsOf(slide).map((fault) => `Slide ${index + 1} ${fault}.`));
}

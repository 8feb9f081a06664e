import { serializeOuter } from 'parse5';
import { leadsIn, leansBack } from './from-docs/sentences.js';
import { heightOf, LINES_PER_SLIDE, totalHeight, unitsOf } from './height.js';
import {
  attributeOf,
  childrenOf,
  hasClass,
  introducedBy,
  parseHtml,
  slidesIn,
  textOf,
  type HtmlElement,
} from './html.js';

/** A lead-in is no slide by itself. */
const FEWEST_LINES = 3;

/** Whether a unit would lose its meaning on a slide without the one before it. */
function holdsTo(unit: HtmlElement, before: HtmlElement): boolean {
  if (leadsIn(textOf(before)) || introducedBy(before) || hasClass(unit, 'extent')) return true;
  return unit.tagName === 'p' ? leansBack(textOf(unit)) : unit.tagName === 'pre';
}

/** Runs of units of about equal height, as few as fit. */
function divide(units: HtmlElement[]): HtmlElement[][] {
  const total = totalHeight(units);
  const parts = Math.ceil(total / LINES_PER_SLIDE);
  const runs: HtmlElement[][] = [[]];
  let [above, inRun] = [0, 0];
  for (const unit of units) {
    const height = heightOf(unit);
    if (
      above + height / 2 > (runs.length * total) / parts &&
      inRun >= FEWEST_LINES &&
      !holdsTo(unit, runs.at(-1)!.at(-1)!)
    ) {
      runs.push([]);
      inRun = 0;
    }
    runs.at(-1)!.push(unit);
    above += height;
    inRun += height;
  }
  return runs;
}

/** A copy of an element with only the kept units, and without the lists and tables that this leaves empty. */
function withOnly(element: HtmlElement, units: Set<HtmlElement>, kept: Set<HtmlElement>): HtmlElement {
  const childNodes = element.childNodes.flatMap((child): HtmlElement['childNodes'] => {
    if (!('tagName' in child)) return [child];
    const introduced = introducedBy(child);
    if (introduced && unitsOf(introduced).some((unit) => kept.has(unit))) return [child];
    if (units.has(child)) return kept.has(child) ? [child] : [];
    const inside = unitsOf(child).filter((unit) => units.has(unit));
    if (inside.length === 0) return [child];
    return inside.some((unit) => kept.has(unit)) ? [withOnly(child, units, kept)] : [];
  });
  if (element.tagName !== 'ol') return { ...element, childNodes };
  const start = Number(attributeOf(element, 'start') ?? 1) + childrenOf(element).findIndex((item) => kept.has(item));
  const attrs = [...element.attrs.filter(({ name }) => name !== 'start'), { name: 'start', value: String(start) }];
  return { ...element, childNodes, attrs };
}

/** For each overfull slide, its HTML and that of the slides which take its place, each with its heading, lead-in and footer. */
export function splitOverfull(html: string): { find: string; replace: string }[] {
  return slidesIn(parseHtml(html)).flatMap((slide) => {
    const units = unitsOf(slide);
    const runs = divide(units);
    const place = slide.sourceCodeLocation;
    // An agenda is set in columns, and serves only while it is on one slide. A note may be about all that is beside it.
    const staysWhole = attributeOf(slide, 'data-type') === 'agenda' || units.some(({ tagName }) => tagName === 'aside');
    if (runs.length < 2 || !place || staysWhole) return [];
    const parts = runs.map((run) => serializeOuter(withOnly(slide, new Set(units), new Set(run))));
    return [{ find: html.slice(place.startOffset, place.endOffset), replace: parts.join('\n') }];
  });
}

import { heightOfHtml, LINES_PER_SLIDE } from '../height.js';
import { underLabels } from './labels.js';
import { warns, type Piece, type Showing } from './pieces.js';

export interface Shown extends Showing {
  piece: Piece;
}

/** The shell shrinks a slide this full until it fits, and the critic splits it. */
const TALLEST_SLIDE = LINES_PER_SLIDE + 3;
const TALLEST_WITH_WARNING = TALLEST_SLIDE + 3;
/** Passages that do not need each other share a slide only while it stays light. */
const MOST_SHARED_LINES = LINES_PER_SLIDE - 2;
const MOST_SHARED_PIECES = 3;
const LONGEST_PROSE = 320;

/** The HTML of a run, with its labels; undefined where a label cannot be shown. */
export const htmlOf = (run: readonly Shown[]): string | undefined =>
  underLabels(run.map(({ piece, html }) => ({ label: piece.label, html })));

function fits(run: readonly Shown[], lines: number): boolean {
  const html = htmlOf(run);
  return html !== undefined && heightOfHtml(html) <= lines;
}

/**
 * Whether a piece may be shown only after these: what a sentence leads into, an example after its explanation, a
 * paragraph that starts with "It", and each of the tabs that one sentence announces.
 */
function needs(piece: Piece, before: readonly Piece[]): boolean {
  const last = before.at(-1)!;
  if (last.leadsIn) return true;
  if (piece.kind !== 'prose') return piece.kind !== 'quote' && !before.every(({ isMute }) => isMute);
  return (
    piece.leansBack ||
    (piece.label?.kind === 'tab' && last.label?.kind === 'tab' && before[0]!.leadsIn && !before[0]!.label)
  );
}

function chainsOf(pieces: readonly Piece[]): Piece[][] {
  const chains: Piece[][] = [];
  for (const piece of pieces) {
    if (chains.length > 0 && needs(piece, chains.at(-1)!)) chains.at(-1)!.push(piece);
    else chains.push([piece]);
  }
  return chains;
}

/** The best way to end a slide with this piece: one that is short, or else the shortest that fits. */
function endWith(piece: Piece, before: readonly Shown[]): Shown | undefined {
  const endings = piece.showings.filter(({ leadsIn }) => !leadsIn).map((showing) => ({ ...showing, piece }));
  const fitting = (shown: Shown): boolean => fits([...before, shown], shown.isWhole ? TALLEST_SLIDE : LINES_PER_SLIDE);
  if (piece.kind !== 'prose') return endings.find(fitting);
  const ending = endings.find(({ html }) => html.replace(/<[^>]*>/g, '').length <= LONGEST_PROSE) ?? endings.at(-1);
  return ending && fitting(ending) ? ending : undefined;
}

/** As much of a chain's beginning as a slide holds. Every piece but the last is whole, so nothing goes from the middle. */
function beginningOf(chain: readonly Piece[]): Shown[] {
  const whole: Shown[] = [];
  let longest: Shown[] = [];
  for (const piece of chain) {
    const hasExhibit = longest.some((shown) => shown.piece.kind !== 'prose');
    const ending = endWith(piece, whole);
    if (ending && (!hasExhibit || fits([...whole, ending], LINES_PER_SLIDE))) longest = [...whole, ending];
    const [showing] = piece.showings;
    if (!showing?.isWhole || !fits([...whole, { ...showing, piece }], TALLEST_SLIDE)) break;
    whole.push({ ...showing, piece });
  }
  return longest;
}

function mayShare(slide: readonly Shown[], run: readonly Shown[]): boolean {
  const joined = [...slide, ...run];
  if (warns(run[0]!.piece)) return fits(joined, TALLEST_WITH_WARNING);
  const hasExhibit = (shown: readonly Shown[]): boolean => shown.some(({ piece }) => piece.kind !== 'prose');
  return (
    joined.length <= MOST_SHARED_PIECES && !(hasExhibit(slide) && hasExhibit(run)) && fits(joined, MOST_SHARED_LINES)
  );
}

/**
 * Fills slides in the order of a section. Each is an unbroken run: where something is left out, the slide ends. A warning
 * is about the passage that it follows, or about all of a section that it opens, and neither is shown without it.
 */
export function runsOf(pieces: readonly Piece[]): Shown[][] {
  const slides: Shown[][] = [];
  let isUnbroken = false;
  for (const chain of chainsOf(pieces)) {
    const run = beginningOf(chain);
    if (run.length > 0 && isUnbroken && mayShare(slides.at(-1)!, run)) slides.at(-1)!.push(...run);
    else {
      if (isUnbroken && warns(chain[0]!) && !warns(slides.at(-1)!.at(-1)!.piece)) slides.pop();
      if (run.length > 0) slides.push(run);
    }
    isUnbroken = run.length === chain.length && run.at(-1)!.isWhole;
  }
  const opening = pieces.find(({ isMute }) => !isMute);
  return opening && warns(opening) ? slides.filter(([first]) => first!.piece === opening) : slides;
}

import { distance } from 'fastest-levenshtein';
import type { TextFile } from '../../base/text-file.js';

/** An ellipsis with space on both sides, perhaps in brackets, or behind a comment mark on a line of its own. */
const GAP = /^[ \t]*(?:\/\/|#)[ \t]*(?:…|\.\.\.)[ \t]*$|(?<!\S)[[(]?(?:…|\.\.\.)[\])]?(?!\S)/m;

/** Edit distance is quadratic, so it sees only the start of a long passage, and only a few passages. */
const COMPARED_CHARACTERS = 2000;
const COMPARED_PASSAGES = 20;

/** White space does not count, nor whether an editor has curled the quotation marks. */
export function squeeze(text: string): string {
  return text.replace(/\s+/g, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/** The squeezed stretches of a quote between its gaps. */
export function piecesOf(quote: string): string[] {
  return quote.split(GAP).map(squeeze).filter(Boolean);
}

/** Whether a squeezed text holds all the pieces, in order. */
export function holdsPieces(squeezed: string, pieces: string[]): boolean {
  let from = 0;
  for (const piece of pieces) {
    const index = squeezed.indexOf(piece, from);
    if (index < 0) return false;
    from = index + piece.length;
  }
  return pieces.length > 0;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** From each line, the run of lines whose length is nearest to the quote's. */
function passagesOfLength(lines: string[], length: number): { start: number; end: number }[] {
  const sizes = lines.map((line) => squeeze(line).length);
  const passages = [];
  for (let [start, end, size] = [0, 0, 0]; start < lines.length; size -= sizes[start++]!) {
    while (end < lines.length && (end <= start || size + sizes[end]! / 2 < length)) size += sizes[end++]!;
    if (sizes[start]! > 0) passages.push({ start, end });
  }
  return passages;
}

/** The passage that a stale quote most resembles. Undefined where none shares a word with it. */
export function closestPassage(source: TextFile, quote: string): { line: number; text: string } | undefined {
  const lines = source.text.split(/\r\n?|\n/);
  const wanted = squeeze(quote).slice(0, COMPARED_CHARACTERS);
  const words = new Set(wordsOf(quote));
  const sharedBefore = [0];
  for (const line of lines)
    sharedBefore.push(sharedBefore.at(-1)! + new Set(wordsOf(line).filter((word) => words.has(word))).size);
  const [closest] = passagesOfLength(lines, wanted.length)
    .map(({ start, end }) => ({ start, end, shared: sharedBefore[end]! - sharedBefore[start]! }))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared)
    .slice(0, COMPARED_PASSAGES)
    .map(({ start, end }) => {
      const text = lines.slice(start, end).join(' ').replace(/\s+/g, ' ').trim();
      return { line: start + 1, text, edits: distance(wanted, squeeze(text).slice(0, COMPARED_CHARACTERS)) };
    })
    .sort((a, b) => a.edits - b.edits);
  return closest;
}

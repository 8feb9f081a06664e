import { distance } from 'fastest-levenshtein';

/** An ellipsis with space on both sides, perhaps in brackets, or behind a comment mark on a line of its own. */
const GAP = /^(?:\/\/|#)[ \t]*(?:…|\.\.\.)[ \t]*$|(?<!\S)[[(]?(?:…|\.\.\.)[\])]?(?!\S)/m;

/** Edit distance is quadratic, so it sees only the start of a long passage, and only a few passages. */
const COMPARED_CHARACTERS = 2000;
const COMPARED_PASSAGES = 20;

interface Line {
  text: string;
  /** Its length when squeezed. */
  size: number;
  words: string[];
}

/** White space does not count, nor whether an editor has curled the quotation marks. */
function squeeze(text: string): string {
  return text.replace(/\s+/g, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

const wordsOf = (text: string): string[] => [...new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu))];

/** The squeezed stretches of a quote between its gaps. */
export function piecesOf(quote: string): string[] {
  return quote.split(GAP).map(squeeze).filter(Boolean);
}

/** From each line, the run of lines whose size is nearest to this one, with the number of words that it shares. */
function passagesLike(
  lines: Line[],
  size: number,
  words: Set<string>,
): { start: number; end: number; shared: number }[] {
  const sharedOn = lines.map((line) => line.words.filter((word) => words.has(word)).length);
  const passages = [];
  let [end, runSize, shared] = [0, 0, 0];
  for (const [start, first] of lines.entries()) {
    for (; end < lines.length && (end <= start || runSize + lines[end]!.size / 2 < size); end += 1) {
      runSize += lines[end]!.size;
      shared += sharedOn[end]!;
    }
    if (first.size > 0 && shared > 0) passages.push({ start, end, shared });
    runSize -= first.size;
    shared -= sharedOn[start]!;
  }
  return passages;
}

/** The text of a cited file, prepared once for all the quotes from it. */
export class QuotedText {
  readonly #squeezed: string;
  #lines?: Line[];

  constructor(private readonly text: string) {
    this.#squeezed = squeeze(text);
  }

  /** Whether it holds the pieces, in order. */
  holds(pieces: string[]): boolean {
    let from = 0;
    for (const piece of pieces) {
      const index = this.#squeezed.indexOf(piece, from);
      if (index < 0) return false;
      from = index + piece.length;
    }
    return true;
  }

  /** The passage that a stale quote most resembles. Undefined where none shares a word with it. */
  closestTo(quote: string): { line: number; text: string } | undefined {
    const lines = (this.#lines ??= this.text
      .split(/\r\n?|\n/)
      .map((text) => ({ text, size: squeeze(text).length, words: wordsOf(text) })));
    const wanted = squeeze(quote).slice(0, COMPARED_CHARACTERS);
    return passagesLike(lines, wanted.length, new Set(wordsOf(quote)))
      .sort((a, b) => b.shared - a.shared)
      .slice(0, COMPARED_PASSAGES)
      .map(({ start, end }) => {
        const written = lines.slice(start, end).map(({ text }) => text);
        const text = written.join(' ').replace(/\s+/g, ' ').trim();
        return { line: start + 1, text, edits: distance(wanted, squeeze(text).slice(0, COMPARED_CHARACTERS)) };
      })
      .sort((a, b) => a.edits - b.edits)[0];
  }
}

import { visit } from 'unist-util-visit';
import { TextFile } from '../../base/text-file.js';
import { loadParser, parseMarkdown } from '../../claims/document/markdown.js';

export interface Sentence {
  /** On one line. */
  text: string;
  /** The offset just past it. */
  end: number;
}

/** `Intl.Segmenter` will not do: it sees no new sentence in one that begins with a lower-case name. */
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|cf))[.!?]["'”’)\]*_]{0,4}(?=\s|$)|[。！？]/g;

/** Lines with no full stop anywhere are notes, one to a line. Otherwise a line break is only wrapping. */
function sentenceEnds(paragraph: string): number[] {
  const stops = Array.from(paragraph.matchAll(SENTENCE_END), (stop) => stop.index + stop[0].length);
  const ends = stops.length > 0 ? stops : Array.from(paragraph.matchAll(/\r?\n/g), ({ index }) => index);
  return [...ends, paragraph.length];
}

/** The sentences in the paragraphs, lists and quotes of a Markdown text. Throws a `FileError` past the limits. */
export async function sentencesOf(markdown: string): Promise<Sentence[]> {
  const tree = parseMarkdown(new TextFile('text', markdown), 0, 'markdown', await loadParser());
  const sentences: Sentence[] = [];
  visit(tree, 'paragraph', ({ position }) => {
    const offset = position?.start.offset ?? 0;
    const paragraph = markdown.slice(offset, position?.end.offset);
    let start = 0;
    for (const end of sentenceEnds(paragraph)) {
      const text = paragraph.slice(start, end).replace(/\n[\s>]*|\s+/g, ' ');
      sentences.push({ text: text.trim(), end: offset + end });
      start = end;
    }
  });
  return sentences;
}

import type { Doc } from '../claims/doc.js';
import type { Block } from '../claims/document/model.js';
import { lastAtOrBefore, Passage, type Range, type Token } from '../claims/document/passage.js';
import { anyOf } from '../claims/language/patterns.js';
import { clauseOf, lineAround, sentenceAround, type Surroundings } from '../claims/language/sentences.js';

/** A passage in its place. `start` is its offset in the file. */
interface Place {
  start: number;
  block: Block;
  passage: Passage;
  row?: Passage[];
  header?: Passage;
}

/** Where a token stands, and the words within each reach of it. In a code span, the range is all of the span. */
export interface Site extends Omit<Place, 'start'>, Range {
  doc: Doc;
  sentence: Surroundings;
  clause: Surroundings;
  /** The words that govern it: its clause, less the article, the noun and the other names that go with it. */
  governing: Surroundings;
}

const KIND = `(?:mcp )?${anyOf('tool, pack, pipeline, field, input, output, parameter, argument, option, flag, variable')}s?`;
const JOINT = '(?:,|,? and|,? or| ?/) ?';
const NOUN_BEFORE = new RegExp(`(?:\\b(?:the|an?|its|our|any) )?(?:\\b${KIND} )?(?:\`[^\`]+\`${JOINT})*[\`"]?$`, 'i');
const NOUN_AFTER = new RegExp(`^[\`"]?(?:${JOINT}\`[^\`]+\`)*(?: ${KIND}\\b)?[\\s,]*`, 'i');

function placesOf({ frontMatter, blocks }: Doc): Place[] {
  const inFrontMatter = (frontMatter?.lines ?? []).map((passage): Block => ({
    type: 'paragraph',
    passage,
    start: 0,
    quoted: false,
  }));
  const places = [...inFrontMatter, ...blocks].flatMap((block): Omit<Place, 'start'>[] => {
    if (block.type !== 'table') return block.type === 'list' ? [] : [{ block, passage: block.passage }];
    return block.rows.flatMap((row) => row.map((passage, at) => ({ block, passage, row, header: block.rows[0]![at] })));
  });
  return places
    .filter(({ passage }) => passage.text !== '')
    .map((place) => ({ ...place, start: place.passage.offsetAt(0) }))
    .sort((a, b) => a.start - b.start);
}

const placesByDoc = new WeakMap<Doc, Place[]>();

function indexAt(passage: Passage, offset: number): number {
  let [low, high] = [0, passage.text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passage.offsetAt(middle) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A token that no passage shows, as in an address or a comment, has its line for a passage. */
function placeAt(doc: Doc, offset: number): Place {
  if (!placesByDoc.has(doc)) placesByDoc.set(doc, placesOf(doc));
  const places = placesByDoc.get(doc)!;
  const place = places[lastAtOrBefore(places, offset)];
  const index = place ? indexAt(place.passage, offset) : 0;
  if (place && index < place.passage.text.length && place.passage.offsetAt(index) === offset) return place;
  const { source } = doc;
  const start = Math.max(offset - 500, source.lineStart(source.lineAt(offset)));
  const passage = Passage.verbatim(source, start, offset + source.text.slice(offset, offset + 500).search(/[\r\n]|$/));
  return { start, passage, block: place?.block ?? { type: 'paragraph', passage, start, quoted: false } };
}

/** Finds a token by its span, so that cues serve the claims of any reader. */
export function siteOf(doc: Doc, { text, span }: Token): Site {
  const offset = doc.source.lineStart(span.line) + span.column - 1;
  const place = placeAt(doc, offset);
  const { block, passage } = place;
  const index = indexAt(passage, offset);
  const { start, end } = passage.markAt(index, 'code') ?? { start: index, end: index + text.length };
  const sentence = (block.type === 'code' ? lineAround : sentenceAround)(passage.text, { start, end });
  const clause = clauseOf(sentence);
  const [before, after] = [clause.before, clause.after].map((words) => words.replace(/\s+/g, ' ')) as [string, string];
  const governing = { before: before.replace(NOUN_BEFORE, ''), after: after.replace(NOUN_AFTER, '') };
  return { ...place, doc, start, end, sentence, clause, governing };
}

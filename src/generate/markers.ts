import type { Nodes } from 'mdast';
import { rangeOf } from '../claims/document/events.js';
import type { Document } from '../claims/document/model.js';
import type { Range } from '../claims/document/passage.js';

/** From an opening marker to its closing one. Where one of the two is missing, it is just the other. */
export interface Region extends Range {
  /** What follows `packdocs:` in the opening marker. */
  request: string;
  content: Range;
  fault?: string;
}

const MARKER = /(?:<!--|\{\s*\/\*)\s*(?:packdocs:([^<>]{0,8000}?)|\/packdocs(?::[^<>]{0,200}?)?\s*)(?:-->|\*\/\s*\})/gi;

/** A marker in code or in front matter is an example. */
function quotedRanges(doc: Document): Range[] {
  const { tree, frontMatter } = doc;
  const pending: Nodes[] = [tree!()];
  const ranges = frontMatter ? [{ start: 0, end: doc.source.lineStart(2) + frontMatter.passage.text.length }] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'code' || node.type === 'inlineCode') ranges.push(rangeOf(node));
    else if ('children' in node) for (const child of node.children) pending.push(child);
  }
  return ranges;
}

function markersOf(doc: Document): (Range & { request?: string })[] {
  const { text } = doc.source;
  const found = doc.tree ? [...text.matchAll(MARKER)] : [];
  const quoted = found.length > 0 ? quotedRanges(doc) : [];
  return found
    .filter(({ index }) => text[index - 1] !== '\\' && !quoted.some(({ start, end }) => index >= start && index < end))
    .map(({ 0: whole, 1: request, index }) => ({
      start: index,
      end: index + whole.length,
      request: request?.replace(/\s+/g, ' ').trim(),
    }));
}

/** The regions of a Markdown or MDX page, in order. They do not nest. */
export function findRegions(doc: Document): Region[] {
  const markers = markersOf(doc);
  return markers.flatMap(({ start, end, request }, index): Region[] => {
    const [previous, next] = [markers[index - 1], markers[index + 1]];
    const alone = { start, end, request: request ?? '', content: { start: end, end } };
    if (request === undefined)
      return previous?.request === undefined ? [{ ...alone, fault: 'This marker closes no region.' }] : [];
    if (next && next.request === undefined)
      return [{ start, end: next.end, request, content: { start: end, end: next.start } }];
    const closer = doc.source.text[start] === '<' ? '<!-- /packdocs -->' : '{/* /packdocs */}';
    return [{ ...alone, fault: `The region "${request}" is not closed. End it with ${closer}.` }];
  });
}

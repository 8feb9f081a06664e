import type { Document } from '../claims/document/model.js';
import type { Range } from '../claims/document/passage.js';
import { contentOf, isInline, type Material } from './content.js';
import { withoutLayout } from './markdown.js';
import { findRegions, type Region } from './markers.js';
import { NotKnown, parseRequest, RegionFault } from './request.js';

/** A stretch of generated text, markers included, and how it compares with what would be generated now. */
export type Generated = Range & { label: string } & (
    | { status: 'current' }
    | { status: 'stale'; written: string; wanted: string; replacement?: string; command: string }
    | { status: 'faulty' | 'unknown'; reason: string }
  );

/** Headings in a region go one level below the last that a person wrote. */
function depthAt({ blocks }: Document, offset: number, regions: readonly Region[]): number {
  const isGenerated = (at: number): boolean => regions.some(({ start, end }) => at >= start && at < end);
  const above = blocks.findLast(({ type, start }) => type === 'heading' && start < offset && !isGenerated(start));
  return above?.type === 'heading' && above.depth <= 6 ? above.depth + 1 : 2;
}

/** What each line of a block must start with, to stay in the list item or the quote that holds its marker. */
function indentOf({ source }: Document, { start, end, request }: Region): string {
  const before = source.text.slice(source.lineStart(source.lineAt(start)), start);
  const after = source.text.slice(end, source.lineStart(source.lineAt(end) + 1));
  if (/^[\s>]*$/.test(before) && after.trim() === '') return before;
  throw new RegionFault(`The region "${request}" holds a block, so its markers need lines of their own.`);
}

function compare(doc: Document, region: Region, material: Material, depth: number): Generated {
  const { text, file } = doc.source;
  const { start, end, content } = region;
  const place = { start, end, label: `The region "${region.request}"` };
  const request = parseRequest(region.request);
  const wanted = contentOf(request, material, { file, depth });
  const indent = isInline(request) ? '' : indentOf(doc, region);
  const lines = text.slice(content.start, content.end).split(/\r\n?|\n/);
  const written = lines.map((line) => (indent ? line.replace(/^[\s>]*/, '') : line)).join('\n');
  if (withoutLayout(written) === withoutLayout(wanted)) return { ...place, status: 'current' };

  const lineEnd = (/\r\n?|\n/.exec(text.slice(start)) ?? /\r\n?|\n/.exec(text))?.[0] ?? '\n';
  const block = ['', ...wanted.split('\n'), ''].map((line) => (indent + line).trimEnd());
  const filling = isInline(request) ? wanted : ['', ...block, indent].join(lineEnd);
  const replacement = text.slice(start, content.start) + filling + text.slice(content.end, end);
  return { ...place, status: 'stale', written, wanted, replacement, command: 'packdocs generate' };
}

export function compareRegions(doc: Document, material: Material): Generated[] {
  const regions = findRegions(doc);
  return regions.map((region) => {
    const { start, end, request, fault } = region;
    try {
      if (fault) throw new RegionFault(fault);
      return compare(doc, region, material, depthAt(doc, start, regions));
    } catch (error) {
      if (!(error instanceof RegionFault || error instanceof NotKnown)) throw error;
      const status = error instanceof NotKnown ? 'unknown' : 'faulty';
      return { start, end, label: `The region "${request}"`, status, reason: error.message };
    }
  });
}

import type { Heading, Root, RootContent } from 'mdast';
import type { Transformer } from 'unified';
import { BLOCK_NAMES, DirectiveFault, expandBlock, expandInline } from './directives.js';
import type { LiveValues } from './live-values.js';
import { findOccurrences, textOf, type Occurrence } from './occurrences.js';

type File = Parameters<Transformer>[1];

export interface ValueSource {
  /** Those for the page at this path. Undefined where there is no catalog. */
  values(path: string): Promise<LiveValues | undefined>;
  /** A directive with a fault stays as written, and does not fail the page. */
  lenient: boolean;
}

/** Leaves the counts out of a heading's anchor, so that links to it outlive the next pack. */
function pinAnchor(heading: Heading, counts: Occurrence[]): void {
  const data = (heading.data ??= {}) as { hProperties?: { id?: string } };
  const words = heading.children.filter((child) => !counts.some(({ node }) => node === child));
  const title = words.map(textOf).join('').toLowerCase();
  const hasOwnId = /\{#|(<!--|\/\*)\s*#/.test(title);
  const id = title
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .trim()
    .replace(/\s+/g, '-');
  if (id && !hasOwnId) data.hProperties = { id, ...data.hProperties };
}

function expand(occurrence: Occurrence, values: LiveValues): RootContent {
  if (BLOCK_NAMES.includes(occurrence.name)) return expandBlock(occurrence, values);
  const node = expandInline(occurrence, values);
  // A link may not hold a link, and a heading becomes one in the table of contents.
  const isInLink = ['link', 'linkReference', 'heading'].includes(occurrence.parent.type);
  return node.type === 'link' && isInLink ? node.children[0]! : node;
}

/** Keeps a count in one piece with its sentence. React would put a comment between them. */
function joinTexts(nodes: RootContent[]): void {
  for (let index = nodes.length - 1; index > 0; index -= 1) {
    const [before, node] = [nodes[index - 1]!, nodes[index]!];
    if (before.type === 'text' && node.type === 'text') {
      nodes.splice(index - 1, 2, { type: 'text', value: before.value + node.value });
    }
  }
}

/** Replaces what it can, and gives the line and the reason of each directive that it could not. */
export function fillOccurrences(occurrences: Occurrence[], values: LiveValues): { line?: number; reason: string }[] {
  const counts = occurrences.filter(({ name }) => name === 'count');
  for (const { parent } of counts) if (parent.type === 'heading') pinAnchor(parent, counts);
  const faults = occurrences.flatMap((occurrence) => {
    const siblings: RootContent[] = occurrence.parent.children;
    try {
      siblings[siblings.indexOf(occurrence.node)] = expand(occurrence, values);
      return [];
    } catch (error) {
      if (!(error instanceof DirectiveFault)) throw error;
      return [{ line: occurrence.line, reason: error.message }];
    }
  });
  for (const { parent } of counts) joinTexts(parent.children);
  return faults;
}

export function liveValuesTransformer(source: ValueSource): (tree: Root, file: File) => Promise<void> {
  return async (tree, file) => {
    const occurrences = findOccurrences(tree, String(file));
    const values = occurrences.length > 0 ? await source.values(file.path) : undefined;
    if (!values) return;
    const faults = fillOccurrences(occurrences, values);
    if (faults.length === 0) return;
    const report = faults.map(({ line = 1, reason }) => `${file.path ?? 'input'}:${line}: ${reason}`).join('\n');
    if (source.lenient) console.warn(report);
    else file.fail(report, { line: faults[0]!.line ?? 1, column: 1 }, 'packdocs:live-value');
  };
}

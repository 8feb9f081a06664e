import type { Root, RootContent } from 'mdast';
import { TextFile } from '../../base/text-file.js';
import { loadParser } from '../../claims/document/markdown.js';
import { readDocument } from '../../claims/document/read.js';
import { LINES_PER_SLIDE } from '../height.js';
import { escapeHtml } from '../shell.js';
import { blockOf, lengthOf, TALLEST_SLIDE, type Block } from './blocks.js';
import { render } from './render.js';

/** A slide that a page could give. */
export interface Draft {
  kind: string;
  /** HTML, like `body`. */
  heading: string;
  body: string;
  /** The first line of each passage on it. */
  lines: number[];
}

export interface DraftedPage {
  file: string;
  title: string;
  description?: string;
  drafts: Draft[];
}

const SHORTEST_PROSE = 30;
/** Passages share a slide only while it stays light. */
const MOST_SHARED_LINES = LINES_PER_SLIDE - 2;

const isLeadIn = (block?: Block): boolean => block?.kind === 'prose' && block.parts.at(-1)!.endsWith(':');
const heightOfAll = (blocks: Block[]): number => blocks.reduce((sum, { height }) => sum + height, 0);
const exhibitIn = (blocks: Block[]): Block | undefined => blocks.find(({ kind }) => kind !== 'prose');

/** A list, table or example takes along the paragraph that introduces it. Where it is left out, so is the lead-in. */
function withLeadIns(nodes: RootContent[]): Block[][] {
  const groups: Block[][] = [];
  const blocks = nodes.map(blockOf);
  for (const [index, block] of blocks.entries()) {
    const [before, after] = [blocks[index - 1], blocks[index + 1]];
    if (!block || (isLeadIn(block) && (!after || after.kind === 'prose'))) continue;
    const fitsWithBefore = before?.kind === 'prose' && before.height + block.height <= TALLEST_SLIDE;
    if (block.kind !== 'prose' && (isLeadIn(before) || fitsWithBefore)) groups.at(-1)!.push(block);
    else groups.push([block]);
  }
  return groups;
}

/** Fills slides in the order of the page, with at most one list, table or example and three paragraphs on each. */
function fill(groups: Block[][]): Block[][] {
  const slides: Block[][] = [];
  for (const group of groups) {
    const slide = slides.at(-1) ?? [];
    const joined = [...slide, ...group];
    const fits =
      heightOfAll(joined) <= MOST_SHARED_LINES && joined.length <= 3 && !(exhibitIn(slide) && exhibitIn(group));
    if (slide.length > 0 && fits) slide.push(...group);
    else slides.push(group);
  }
  return slides;
}

function layOut(blocks: Block[], allowed: string[]): Pick<Draft, 'kind' | 'body'> {
  const texts = blocks.map(({ parts }) => parts.join(' '));
  const exhibit = exhibitIn(blocks);
  if (exhibit) {
    const body = blocks.map((block, index) => (block === exhibit ? texts[index] : `<p>${texts[index]}</p>`)).join('\n');
    return { kind: exhibit.kind, body };
  }
  if (allowed.includes('bullets') && (blocks.length > 2 || !allowed.includes('statement'))) {
    const items = blocks.map(({ parts: [point, ...detail] }) => `<li>${point} <small>${detail.join(' ')}</small></li>`);
    return { kind: 'bullets', body: `<ul>${items.join('\n')}</ul>` };
  }
  const [lead, ...rest] = blocks[0]!.parts;
  const support = [rest.join(' '), ...texts.slice(1)].filter(Boolean).map((text) => `\n<p>${text}</p>`);
  return { kind: 'statement', body: `<p class="lead">${lead}</p>${support.join('')}` };
}

function sectionsOf(tree: Root, title: string): { heading: string; nodes: RootContent[] }[] {
  const unwrapped = (node: RootContent): RootContent[] =>
    node.type === 'mdxJsxFlowElement' ? node.children.flatMap(unwrapped) : [node];
  const sections = [{ heading: escapeHtml(title), nodes: [] as RootContent[] }];
  for (const node of tree.children.flatMap(unwrapped)) {
    if (node.type === 'heading') sections.push({ heading: render(node).replace(/\s*\{#[\w-]+\}$/, ''), nodes: [] });
    else sections.at(-1)!.nodes.push(node);
  }
  return sections;
}

/** Every slide of an allowed kind that a page could give, in the order of the page. Plain text is read as Markdown. */
export async function draftPage(file: string, title: string, content: string, allowed: string[]): Promise<DraftedPage> {
  const source = new TextFile(/\.mdx$/i.test(file) ? file : `${file}.md`, content);
  const { tree, frontMatter } = readDocument(source, await loadParser());
  const drafts = sectionsOf(tree!(), title).flatMap(({ heading, nodes }) =>
    fill(withLeadIns(nodes))
      .map((blocks) => ({ ...layOut(blocks, allowed), heading, lines: blocks.map(({ line }) => line) }))
      .filter(({ kind, body }) => allowed.includes(kind) && lengthOf(body) >= SHORTEST_PROSE),
  );
  const description = frontMatter?.data.description;
  return { file, title, description: typeof description === 'string' ? description : undefined, drafts };
}

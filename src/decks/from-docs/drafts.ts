import { basename } from 'node:path';
import { passagesOf, type Block, type Document } from '../../claims/document/model.js';
import { escapeHtml } from '../shell.js';
import { sectionsOf } from './labels.js';
import { piecesOf } from './pieces.js';
import { renderTitle } from './render.js';
import { htmlOf, runsOf, type Shown } from './runs.js';
import { RAW_MARKUP } from './sentences.js';

/** A slide that a page could give. */
export interface Draft {
  kind: string;
  /** The HTML of the page's title, and of each heading down to the slide's own. */
  titles: string[];
  body: string;
  /** How many paragraphs, lists, tables and examples it has. */
  pieces: number;
  /** Its first and last line in the page. */
  lines: [number, number];
}

export interface DraftedPage {
  file: string;
  /** HTML, like `description`. */
  title: string;
  description: string;
  drafts: Draft[];
}

const SHORTEST_TEXT = 30;
const LONGEST_HEADLINE = 200;

function layOut(run: Shown[], allowed: string[]): Pick<Draft, 'kind' | 'body'> {
  const kinds = run.map(({ piece }) => piece.kind);
  const exhibit = kinds.find((kind) => kind !== 'prose' && kind !== 'quote') ?? kinds.find((kind) => kind === 'quote');
  if (exhibit || run.some(({ piece }) => piece.label)) return { kind: exhibit ?? 'statement', body: htmlOf(run)! };
  const headlines = run.map(({ headline }) => headline!);
  if (allowed.includes('bullets') && (run.length > 2 || !allowed.includes('statement'))) {
    const items = headlines.map(([point, detail]) => `<li>${point} <small>${detail}</small></li>`);
    return { kind: 'bullets', body: `<ul>${items.join('\n')}</ul>` };
  }
  const [lead, detail] = headlines[0]!;
  if (lead.length > LONGEST_HEADLINE) return { kind: 'statement', body: htmlOf(run)! };
  const support = [detail && `<p>${detail}</p>`, ...run.slice(1).map(({ html }) => html)].filter(Boolean);
  return { kind: 'statement', body: [`<p class="lead">${lead}</p>`, ...support].join('\n') };
}

function linesOf(run: Shown[], { source }: Document): Draft['lines'] {
  const own = run.flatMap(({ piece }) => piece.blocks).filter(({ from }) => !from);
  const lastOf = (block: Block): number => {
    const passage = passagesOf(block.type === 'list' ? (block.items.at(-1) ?? block) : block).at(-1);
    return source.lineAt(Math.max(block.start, passage?.offsetAt(passage.text.length) ?? 0));
  };
  return own.length > 0 ? [source.lineAt(own[0]!.start), lastOf(own.at(-1)!)] : [0, 0];
}

function fieldOf({ frontMatter }: Document, key: string): string | undefined {
  const value = frontMatter?.data[key];
  if (typeof value !== 'string' || RAW_MARKUP.test(value)) return undefined;
  return escapeHtml(value).replace(/`([^`]+)`/g, '<code>$1</code>');
}

/** Every slide of an allowed kind that a page could give, in the order of the page. */
export function draftPage(page: Document, allowed: string[]): DraftedPage {
  const { file } = page.source;
  const opening = page.blocks.find((block) => block.type === 'heading');
  const title =
    fieldOf(page, 'title') || (opening?.depth === 1 && renderTitle(opening.passage)) || escapeHtml(basename(file));
  const drafts = sectionsOf(page).flatMap((section) => {
    const headings = section.titles.map((passage) =>
      renderTitle(passage)
        ?.replace(/<\/?strong>/g, '')
        .replace(/[:：]$/, ''),
    );
    if (!headings.every((heading) => heading !== undefined)) return [];
    const titles = [...new Set([title, ...headings])].filter(Boolean);
    return runsOf(piecesOf(section.blocks))
      .map((run) => ({ ...layOut(run, allowed), titles, pieces: run.length, lines: linesOf(run, page) }))
      .filter(({ kind, body }) => allowed.includes(kind) && body.replace(/<[^>]*>/g, '').length >= SHORTEST_TEXT);
  });
  return { file, title, description: fieldOf(page, 'description') ?? '', drafts };
}

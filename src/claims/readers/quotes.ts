import type { Blockquote, Nodes, Root } from 'mdast';
import type { TextFile } from '../../base/text-file.js';
import { parseGitHubFile } from '../addresses.js';
import type { Doc } from '../doc.js';
import { rangeOf } from '../document/events.js';
import { passagesOf, type Code } from '../document/model.js';
import type { Token } from '../document/passage.js';

export interface QuoteOrigin {
  path: string;
  /** A commit, tag or branch. Without one, the quote is from the work tree. */
  ref?: string;
  /** `owner/name`, where a GitHub address gives it. */
  repository?: string;
}

export interface QuoteClaim {
  kind: 'quote';
  origin: QuoteOrigin;
  /** Where the origin is written. */
  token: Token;
  /** The lines of the quote, as written. */
  lines: Token[];
  /** The quote as it renders, for the writer who escaped its Markdown or set it in backticks. */
  rendered?: string;
}

// Editors turn three hyphens into a dash.
const DASH = String.raw`(?:---|[—–]-?)\s*`;
const CODE_ORIGIN = String.raw`\x60(?<path>[^\x60]+)\x60(?:\s*@\s*\x60?(?<ref>[^\x60\s]+)\x60?)?`;
const LINK_ORIGIN = String.raw`\[.*\]\(<?(?<address>[^\s()<>]+)>?(?:\s+"[^"]*")?\)`;
const ATTRIBUTION = new RegExp(String.raw`^[\s>]*${DASH}(?:${CODE_ORIGIN}|${LINK_ORIGIN})\s*$`, 'd');
const DASHED_LINE = new RegExp(String.raw`^ ?${DASH}`, 'm');
const SOURCE_ATTRIBUTE = /(?<![\w-])source=["'“]([^"'”]+)["'”]/d;
const LINES_OR_REGION = /(?::\d+(?:[-–:]\d+)?|#[\w-]+)$/;
/** Of the quote marks and the dash before an attribution's path or link. */
const LONGEST_LEAD = 40;
const FENCE = /^(?:`{3,}|~{3,})[^`]*$/;

/** An attribution names a file as it was, which is for `stale-quote` alone to judge. */
export function isInAttribution(source: TextFile, offset: number): boolean {
  const line = source.lineAt(offset);
  const lead = source.text.slice(source.lineStart(line), offset);
  return lead.length < LONGEST_LEAD && lead.includes('>') && ATTRIBUTION.test(source.lineText(line));
}

function originOf(written: string, ref?: string): QuoteOrigin | undefined {
  return /^https?:/i.test(written)
    ? parseGitHubFile(written)
    : { path: written.trim().replace(LINES_OR_REGION, ''), ref };
}

function tokenAt(source: TextFile, start: number, end: number): Token {
  return { text: source.text.slice(start, end), span: source.span(start, end) };
}

/** The lines from `first` to `last` that hold text, without the marks of the block quotes around them. */
function linesOf(source: TextFile, first: number, last: number, quoteDepth: number): Token[] {
  const prefix = new RegExp(String.raw`^(?:\s*(?:(?:[-*+]|\d+[.)])\s+)?>){0,${quoteDepth}}\s*`);
  const lines: Token[] = [];
  for (let line = first; line <= last; line += 1) {
    const [start, text] = [source.lineStart(line), source.lineText(line).trimEnd()];
    const indent = prefix.exec(text)![0].length;
    if (indent < text.length) lines.push(tokenAt(source, start + indent, start + text.length));
  }
  return lines;
}

/** In document order, with a stack of its own. */
function* walk(tree: Nodes): Iterable<Nodes> {
  const pending = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if ('children' in node) for (const child of node.children.toReversed()) pending.push(child);
  }
}

function renderedText(quote: Blockquote, attributionStart: number): string {
  const leaves = [...walk(quote)].filter((node) => rangeOf(node).start <= attributionStart + 1);
  const text = leaves.map((node) => ('value' in node ? node.value : node.type === 'paragraph' ? '\n' : '')).join('');
  return text.replace(new RegExp(`${DASH}$`), '');
}

/** How many block quotes stand open at the start of a block. */
function quoteDepthAt(source: TextFile, offset: number): number {
  return source.text.slice(source.lineStart(source.lineAt(offset)), offset).split('>').length - 1;
}

function readBlockQuote(source: TextFile, quote: Blockquote): QuoteClaim | undefined {
  const { start, end } = rangeOf(quote);
  const lines = linesOf(source, source.lineAt(start), source.lineAt(end - 1), quoteDepthAt(source, start) + 1);
  const last = lines.pop();
  // An attribution behind a further `>` belongs to the quote inside this one.
  const match = last && !last.text.startsWith('>') ? ATTRIBUTION.exec(last.text) : undefined;
  if (!last || !match) return undefined;
  const { path, ref, address } = match.groups!;
  const origin = path === undefined ? parseGitHubFile(address!) : originOf(path, ref);
  // After a typographic dash, a bare name in backticks is as likely a speaker as a file.
  if (!origin || (!last.text.startsWith('---') && !/\/|\.(?:md|txt|go|py|[jt]s)$/.test(origin.path))) return undefined;
  const lineStart = source.lineStart(last.span.line) + last.span.column - 1;
  const [from, to] = match.indices!.groups!.path ?? match.indices!.groups!.address!;
  return {
    kind: 'quote',
    origin,
    token: tokenAt(source, lineStart + from, lineStart + to),
    lines: lines.filter(({ text }) => !FENCE.test(text)),
    rendered: renderedText(quote, lineStart),
  };
}

function* readBlockQuotes(source: TextFile, tree: Root): Iterable<QuoteClaim> {
  for (const node of walk(tree)) {
    const claim = node.type === 'blockquote' && readBlockQuote(source, node);
    if (claim) yield claim;
  }
}

function readFence(source: TextFile, { start, passage }: Code): QuoteClaim | undefined {
  const line = source.lineAt(start);
  const match = SOURCE_ATTRIBUTE.exec(source.lineText(line));
  const origin = match && originOf(match[1]!);
  if (!origin) return undefined;
  const [from, to] = match.indices![1]!;
  const token = tokenAt(source, source.lineStart(line) + from, source.lineStart(line) + to);
  const last = line + passage.text.split('\n').length;
  const lines = passage.text === '' ? [] : linesOf(source, line + 1, last, quoteDepthAt(source, start));
  return { kind: 'quote', origin, token, lines };
}

/** Block quotes that end in an attribution, and code fences with `source="path"`. */
export function* readQuotes({ source, tree, blocks }: Doc): Iterable<QuoteClaim> {
  const mayAttribute = blocks.some(
    (block) => block.quoted && passagesOf(block).some(({ text }) => DASHED_LINE.test(text)),
  );
  if (tree && mayAttribute) yield* readBlockQuotes(source, tree());
  for (const block of blocks) {
    const isSourced = block.type === 'code' && (block.language + block.meta).includes('source=');
    const claim = isSourced && readFence(source, block);
    if (claim) yield claim;
  }
}

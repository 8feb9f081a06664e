import type { Root } from 'mdast';
import { FileError, messageOf } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { TextFile } from '../../base/text-file.js';

export type Syntax = 'markdown' | 'mdx';
export type Parser = (text: string, syntax: Syntax) => Root;

export async function loadSatteri(): Promise<Parser> {
  const { markdownToMdast, mdxToMdast } = await import('satteri');
  const options = { features: { gfm: true, frontmatter: false } };
  return (text, syntax) => (syntax === 'mdx' ? mdxToMdast(text, options) : markdownToMdast(text, options)) as Root;
}

export async function loadRemark(): Promise<Parser> {
  const [{ remark }, gfm, mdx] = await Promise.all([import('remark'), import('remark-gfm'), import('remark-mdx')]);
  const parsers = { markdown: remark().use(gfm.default), mdx: remark().use(gfm.default).use(mdx.default) };
  return (text, syntax) => parsers[syntax].parse(text);
}

let parser: Promise<Parser> | undefined;

/** satteri is many times faster, but it is native code and has no build for some platforms. */
export function loadParser(): Promise<Parser> {
  return (parser ??= loadSatteri().catch(loadRemark));
}

const CONTAINER_MARKER = String.raw`[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])`;
const DEEP_CONTAINER = new RegExp(
  String.raw`^(?:(?:${CONTAINER_MARKER}){${LIMITS.markdownDepth + 1}}|[ \t]{${LIMITS.markdownDepth * 4}}[ \t]*[-*+\d])`,
  'm',
);

/** The offset at which brackets first nest too deep. A blank line ends a link, but not an MDX expression. */
function deepBracket(text: string, syntax: Syntax): number | undefined {
  let depth = 0;
  for (const { 0: found, index } of text.matchAll(syntax === 'mdx' ? /[[\]{}]|\({9,}/g : /[[\]]|\n\r?\n/g)) {
    if (found === '[' || found === '{') depth += 1;
    else if (found === ']' || found === '}') depth = Math.max(0, depth - 1);
    else if (found[0] === '\n') depth = 0;
    if (depth + found.length - 1 > LIMITS.markdownDepth) return index;
  }
  return undefined;
}

/** Both parsers take minutes, or crash the process, on deep nesting. */
function refuseDeepNesting(source: TextFile, text: string, syntax: Syntax): void {
  const offset = DEEP_CONTAINER.exec(text)?.index ?? deepBracket(text, syntax);
  if (offset === undefined) return;
  const reason = `The Markdown nests deeper than the limit of ${LIMITS.markdownDepth} levels.`;
  throw new FileError(source.file, reason, source.lineAt(offset));
}

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** Docusaurus accepts HTML comments and `{#id}` after a heading, though MDX itself does not. */
function blankDocusaurusSyntax(text: string): string {
  return text
    .replace(/<!--[^]*?(?:-->|$)/g, (comment) => (comment.endsWith('-->') ? blank(comment) : comment))
    .replace(/\{#[\w-]+\}(?=[ \t]*$)/gm, blank);
}

/** Parses what follows the front matter, with offsets that index the whole file. Throws a `FileError`. */
export function parseMarkdown(source: TextFile, bodyStart: number, syntax: Syntax, parse: Parser): Root {
  const body = source.text.slice(bodyStart);
  const text = blank(source.text.slice(0, bodyStart)) + (syntax === 'mdx' ? blankDocusaurusSyntax(body) : body);
  refuseDeepNesting(source, text, syntax);
  try {
    return parse(text, syntax);
  } catch (error) {
    const [, place, cause] = /^(?:(\d+):\d+\S* )?(.*?)(?: \([\w:-]+\))?$/m.exec(messageOf(error))!;
    const line = place === undefined ? (error as { line?: number }).line : Number(place);
    throw new FileError(source.file, `The ${syntax === 'mdx' ? 'MDX' : 'Markdown'} is not valid: ${cause}.`, line);
  }
}

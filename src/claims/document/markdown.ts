import type { Root } from 'mdast';
import { FileError, messageOf } from '../../base/errors.js';
import type { TextFile } from '../../base/text-file.js';
import { blank, refuseDeepNesting, simplifyMdx } from './safeguards.js';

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

/** Parses what follows the front matter, with offsets that index the whole file. Throws a `FileError`. */
export function parseMarkdown(source: TextFile, bodyStart: number, syntax: Syntax, parse: Parser): Root {
  refuseDeepNesting(source, bodyStart);
  const body = source.text.slice(bodyStart);
  const text = blank(source.text.slice(0, bodyStart)) + (syntax === 'mdx' ? simplifyMdx(body) : body);
  try {
    return parse(text, syntax);
  } catch (error) {
    const [, place, cause] = /^(?:(\d+):\d+\S* )?(.*?)(?: \([\w:-]+\))?$/m.exec(messageOf(error))!;
    const line = place === undefined ? (error as { line?: number }).line : Number(place);
    throw new FileError(source.file, `The ${syntax === 'mdx' ? 'MDX' : 'Markdown'} is not valid: ${cause}.`, line);
  }
}

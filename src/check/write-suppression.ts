import { splitFrontMatter } from '../base/front-matter.js';
import { syntaxOf } from '../base/page-formats.js';
import type { TextFile } from '../base/text-file.js';
import type { Finding } from '../verdicts/model.js';
import { findFences, IGNORE } from './suppression-comments.js';

const REASON = 'say why the page is right';
/** A comment at the end of these would enter an anchor, or undo a line break. */
const TAKES_NO_ENDING = /^[\s>]*#|(?:\\| {2})$/;
const YAML_ENTRY = /^\s*(?:- |[\w-]+:)/;

/** The comment that accepts a finding, and the offset at which it leaves the page as it was. Only Markdown gets one. */
export function suppressionFor(source: TextFile, { rule, line }: Finding): { at: number; text: string } | undefined {
  const syntax = syntaxOf(source.file);
  if ((syntax !== 'markdown' && syntax !== 'mdx') || rule === 'bad-suppression') return undefined;
  const words = `${IGNORE} ${rule}: ${REASON}`;
  const above = (number: number, comment: string): { at: number; text: string } => ({
    at: source.lineStart(number),
    text: /^[\s>]*/.exec(source.lineText(number))![0] + comment + (/\r\n?|\n/.exec(source.text)?.[0] ?? '\n'),
  });
  const written = source.lineText(line);
  if (source.lineStart(line) < (splitFrontMatter(source)?.bodyStart ?? 0))
    return YAML_ENTRY.test(written) ? above(line, `# ${words}`) : undefined;

  const comment = syntax === 'mdx' ? `{/* ${words} */}` : `<!-- ${words} -->`;
  const fence = findFences(source).get(line);
  if (fence || TAKES_NO_ENDING.test(written)) return above(fence?.firstLine ?? line, comment);
  // In a row of a table, it goes into the last cell.
  return { at: source.lineStart(line) + written.search(/(?: ?\|)?\s*$/), text: ` ${comment}` };
}

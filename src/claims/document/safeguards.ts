import { FileError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { TextFile } from '../../base/text-file.js';

const CONTAINER_MARKER = String.raw`[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])`;
const DEEP_CONTAINER = new RegExp(
  String.raw`^(?:(?:${CONTAINER_MARKER}){${LIMITS.markdownDepth + 1}}|[ \t]{${LIMITS.markdownDepth * 4}}[ \t]*[-*+\d])`,
  'm',
);

/** The offset at which brackets first nest too deep. A blank line ends them, and a terminal's colour code is none. */
function deepBracket(text: string): number | undefined {
  let depth = 0;
  for (const { 0: found, index } of text.matchAll(/\[(?![\d;]{0,12}[mK])|[{}\]]|\n\r?\n/g)) {
    if (found === '[' || found === '{') depth += 1;
    else depth = found.length > 1 ? 0 : Math.max(0, depth - 1);
    if (depth > LIMITS.markdownDepth) return index;
  }
  return undefined;
}

/** Both parsers take minutes, or crash the process, on deep nesting. */
export function refuseDeepNesting(source: TextFile, bodyStart: number): void {
  const body = source.text.slice(bodyStart);
  const offset = DEEP_CONTAINER.exec(body)?.index ?? deepBracket(body);
  if (offset === undefined) return;
  const reason = `The text nests deeper than the limit of ${LIMITS.markdownDepth} levels.`;
  throw new FileError(source.file, reason, source.lineAt(bodyStart + offset));
}

/** Spaces in place of text, so that all that follows keeps its offset and its line. */
export const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** The native parser overflows its stack on JavaScript that nests deeply, which takes more characters than this. */
const LONGEST_SCRIPT = 2000;

const FENCE = String.raw`^[ \t>]*(?<fence>\x60{3,}|~{3,})[^]*?(?:^[ \t>]*\k<fence>|(?![^]))`;
const MDX_PART = new RegExp(
  String.raw`${FENCE}|\x60[^\x60\n]*\x60|\\.|<!--[^]*?(?:-->|(?![^]))|\{#[\w-]+\}(?=[ \t]*$)|^(?:import|export) .*(?:\r?\n.+)*|[{}]`,
  'gm',
);

/**
 * Blanks what must not reach the MDX parser: long scripts, which hold no claims, and the HTML comments and heading ids
 * that Docusaurus accepts although MDX itself does not.
 */
export function simplifyMdx(text: string): string {
  let [simplified, depth, opened] = ['', 0, 0];
  const replace = (start: number, end: number, filler = ''): void => {
    simplified += text.slice(simplified.length, start) + blank(text.slice(start, end)).replace(' ', filler || ' ');
  };
  for (const { 0: part, index } of text.matchAll(MDX_PART)) {
    if (part === '{' && (depth += 1) === 1) opened = index + 1;
    // An attribute's expression may not be empty.
    else if (part === '}' && depth > 0 && (depth -= 1) === 0 && index - opened > LONGEST_SCRIPT)
      replace(opened, index, '0');
    else if (
      depth === 0 &&
      (/^\{#|^<!--[^]*-->$/.test(part) ||
        (/^(?:import|export) /.test(part) && part.length > LONGEST_SCRIPT && !/[{[(,]\s*$/.test(part)))
    ) {
      replace(index, index + part.length);
    }
  }
  return simplified + text.slice(simplified.length);
}

import { FileError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { TextFile } from '../../base/text-file.js';

const CONTAINER_MARKER = String.raw`[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])`;
const DEEP_CONTAINER = new RegExp(
  String.raw`^(?:(?:${CONTAINER_MARKER}){${LIMITS.markdownDepth + 1}}|[ \t]{${LIMITS.markdownDepth * 4}}[ \t]*[-*+\d])`,
  'm',
);

/** A terminal's colour code opens no bracket. */
const BRACKET_OR_BLANK_LINE = /\[(?![\d;]{0,12}[mK])|[{}\]]|\n\r?\n/g;

/** The offset at which brackets first nest too deep. A blank line ends them. */
function deepBracket(text: string): number | undefined {
  let depth = 0;
  for (BRACKET_OR_BLANK_LINE.lastIndex = 0; BRACKET_OR_BLANK_LINE.test(text);) {
    const index = BRACKET_OR_BLANK_LINE.lastIndex - 1;
    const found = text[index];
    if (found === '[' || found === '{') depth += 1;
    else if (found === '\n') depth = 0;
    else if (depth > 0) depth -= 1;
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
export const blank = (text: string): string => text.replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length));

/** The native parser overflows its stack on JavaScript that nests deeply, which takes more characters than this. */
const LONGEST_SCRIPT = 2000;

const FORMULA = String.raw`^\$\$[^$]+\$\$|\$[^$\x60\s]{0,200}\\[a-z]+\{[^$\x60\n]{0,200}\$`;

/** In order: code, where a brace is only text; then what is to be blanked or counted. */
const MDX_PART = new RegExp(
  [
    String.raw`^[ \t>]*(?<fence>\x60{3,}|~{3,})[^]*?(?:^[ \t>]*\k<fence>|(?![^]))`,
    String.raw`\x60[^\x60\n]*\x60|\\.`,
    String.raw`(?<extension><!--[^]*?-->)|<!--[^]*|(?<formula>${FORMULA})`,
    String.raw`(?<directive>:[a-z][\w-]{0,40}(?:\[[^\]\n]{0,500}\])?)\{[^{}\n]*\}`,
    String.raw`(?<module>^(?:import|export) .*(?:\r?\n.+)*)`,
    '[{}]',
  ].join('|'),
  'gm',
);

/** The stretches that must not reach the MDX parser, each with what is to stand at its start. */
function* unsafeStretches(text: string): Iterable<{ start: number; end: number; filler: string }> {
  let [depth, opened] = [0, 0];
  for (const { 0: part, index, groups } of text.matchAll(MDX_PART)) {
    if (part === '{') {
      if (depth === 0) opened = index + 1;
      depth += 1;
    } else if (part === '}' && depth > 0) {
      depth -= 1;
      // An attribute's expression may not be empty.
      if (depth === 0 && index - opened > LONGEST_SCRIPT) yield { start: opened, end: index, filler: '0' };
    } else if (depth === 0) {
      // A module that goes on after a blank line cannot be cut there.
      const isLongModule = groups!.module !== undefined && part.length > LONGEST_SCRIPT && !/[{[(,]\s*$/.test(part);
      if (isLongModule || groups!.extension) yield { start: index, end: index + part.length, filler: ' ' };
      else if (groups!.formula) yield { start: index, end: index + part.length, filler: '{0}' };
      else if (groups!.directive)
        yield { start: index + groups!.directive.length, end: index + part.length, filler: ' ' };
    }
  }
}

/**
 * Blanks long scripts, which hold no claims, and the HTML comments, formulas and attributes of directives that
 * Docusaurus accepts although MDX itself does not.
 */
export function simplifyMdx(text: string): string {
  let simplified = '';
  for (const { start, end, filler } of unsafeStretches(text)) {
    simplified += text.slice(simplified.length, start) + filler + blank(text.slice(start + filler.length, end));
  }
  return simplified + text.slice(simplified.length);
}

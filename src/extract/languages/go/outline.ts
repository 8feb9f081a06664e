// Parsing is most of the cost of reading Go, and handlers are most of the text. A light scan finds
// the declarations and the function bodies, so that each is parsed only when it is needed, and apart from the rest.
import { matchesOf } from '../../../base/matches.js';
import type { Range } from '../lowering.js';

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'|`[^`]*`/.source;
const DECLARATION_TOKEN = new RegExp(`${COMMENT_OR_STRING}|^([ \\t]*)(func|var|const|type|import)\\b`, 'gm');
const BODY_TOKEN = new RegExp(`${COMMENT_OR_STRING}|[{}()[\\],=\\n]|\\bfunc\\b|\\b(?:interface|struct)\\s*\\{`, 'g');
const NAME = '[\\w\\u0080-\\uffff]+';
const RECEIVER = `\\(\\s*(?:${NAME}\\s+|${NAME}(?=\\*))?\\*?\\s*(${NAME})[^)]*\\)`;
const FUNCTION_NAME = new RegExp(`^func\\s*(?:${RECEIVER}\\s*)?(${NAME})\\s*[([]`);
const NAME_LIST = new RegExp(`^\\s*(${NAME}(?:\\s*,\\s*${NAME})*)`);

export interface Outlined {
  keyword: string;
  /** A method is named `Type.method`. */
  names: string[];
  range: Range;
}

function namesIn(keyword: string, text: string): string[] {
  if (keyword === 'import') return [];
  if (keyword === 'func') {
    const [, receiver, name] = FUNCTION_NAME.exec(text) ?? [];
    return name ? [receiver ? `${receiver}.${name}` : name] : [];
  }
  const rest = text.slice(keyword.length).trimStart();
  const specs = rest.startsWith('(') ? linesOfGroup(rest) : [rest];
  return specs.flatMap((spec) => NAME_LIST.exec(spec)?.[1]?.split(/\s*,\s*/) ?? []);
}

/** The start of each line that stands directly within the brackets of a `const (…)` group. */
function linesOfGroup(group: string): string[] {
  const lines: string[] = [];
  let depth = 0;
  for (const { 0: token, index } of matchesOf(BODY_TOKEN, group)) {
    depth += depthChange(token);
    if (depth === 1 && (token === '\n' || index === 0)) lines.push(group.slice(index + 1, index + 200).split('\n')[0]!);
  }
  return lines.flatMap((line) => line.split(';'));
}

function depthChange(token: string): number {
  if (token.length > 1) return token[0] === 'i' || token[0] === 's' ? 1 : 0;
  return token === ')' || token === '}' || token === ']' ? -1 : token === '(' || token === '[' || token === '{' ? 1 : 0;
}

/** Where a function's body is not indented, its own variables stand at the margin too. */
function isWithinFunction(text: string, index: number): boolean {
  return !/(\}|\n|\/\/.*)[ \t]*\r?\n$/.test(text.slice(Math.max(0, index - 200), index));
}

/** Declarations start at the margin. Brackets are not counted, so one that is never closed hides nothing after it. */
function declarationStarts(text: string): [keyword: string, index: number][] {
  const starts: [keyword: string, index: number][] = [];
  let margin = Infinity;
  for (let found = DECLARATION_TOKEN.exec(text); found; found = DECLARATION_TOKEN.exec(text)) {
    const { 1: indent, 2: keyword, index } = found;
    if (!keyword || indent!.length > margin) continue;
    if (keyword !== 'func' && starts.at(-1)?.[0] === 'func' && isWithinFunction(text, index)) continue;
    if (keyword !== 'import') margin = indent!.length;
    starts.push([keyword, index + indent!.length]);
  }
  return starts;
}

/** The comment above the next declaration is no part of this one. */
function withoutTrailingComments(text: string): string {
  let end = text.length;
  for (;;) {
    const lineStart = text.lastIndexOf('\n', end - 2) + 1;
    if (lineStart === 0 || !/^\s*(\/\/[^`]*)?$/.test(text.slice(lineStart, end))) return text.slice(0, end);
    end = lineStart;
  }
}

export function outline(text: string): Outlined[] {
  const starts = declarationStarts(text);
  return starts.map(([keyword, start], index) => {
    const end = starts[index + 1]?.[1] ?? text.length;
    const declaration = withoutTrailingComments(text.slice(start, end));
    return { keyword, names: namesIn(keyword, declaration), range: [start, start + declaration.length] };
  });
}

/** The pieces of a range that are left when the inside of each function body is cut out. */
export function withoutBodies(text: string, [start, end]: Range): Range[] {
  const pieces: Range[] = [];
  let [from, depth] = [start, 0];
  let signatureDepth: number | undefined;
  let body: { depth: number; start: number } | undefined;
  const code = text.slice(start, end);
  if (!code.includes('func')) return [[start, end]];
  for (let found = BODY_TOKEN.exec(code); found; found = BODY_TOKEN.exec(code)) {
    const { 0: token, index } = found;
    const offset = start + index;
    if (!body && depth === signatureDepth) {
      if (token === '{') body = { depth, start: offset + 1 };
      if (/^[{}),=\]\n]$/.test(token)) signatureDepth = undefined;
    }
    // In `map[string]func(){…}` the braces hold entries, not a body.
    if (!body && token === 'func' && text[offset - 1] !== ']') signatureDepth ??= depth;
    depth += depthChange(token);
    if (depth !== body?.depth) continue;
    pieces.push([from, body.start]);
    from = offset;
    body = undefined;
  }
  return [...pieces, [from, end]];
}

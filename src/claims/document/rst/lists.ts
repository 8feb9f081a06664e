import { cut, dedent, endOfIndented, isBlank, isIndented, type Line } from './lines.js';

export interface FoundList {
  /** The lines of each item. In a list of fields or definitions, `term` stands before them. */
  items: { term?: Line; body: Line[] }[];
  firstNumber?: number;
  /** The index of the line after it. */
  end: number;
}

const BULLET = /^[-*+•](?:\s+|$)/;
const NUMBER = /^\(?(\d+|#|[a-z])[.)]\s+/;
const FIELD = /^:([^:`\s][^:]*):(?:\s+|$)/;

function markedList(lines: readonly Line[], from: number, marker: RegExp): FoundList {
  const items: FoundList['items'] = [];
  let end = from;
  for (let match; (match = marker.exec(lines[end]?.text ?? ''));) {
    const [line, next] = [lines[end]!, endOfIndented(lines, end + 1)];
    const body = [cut(line, match[0].length), ...dedent(lines.slice(end + 1, next))];
    // Of `:param int heat:`, the name is the last word.
    const name = marker === FIELD ? /^(?:param|arg|key)\w* (?:.* )?(?=\S)|^/.exec(match[1]!)![0].length : undefined;
    items.push({ term: name === undefined ? undefined : cut(line, 1 + name, 2 + match[1]!.length), body });
    end = next;
  }
  const firstNumber = marker === NUMBER ? Number(NUMBER.exec(lines[from]!.text)![1]) || 1 : undefined;
  return { items, firstNumber, end };
}

const isTerm = (lines: readonly Line[], index: number): boolean =>
  !isBlank(lines[index]) &&
  isIndented(lines[index + 1]) &&
  ![BULLET, NUMBER, FIELD, /^\.\. |::$/].some((other) => other.test(lines[index]!.text));

function definitionList(lines: readonly Line[], from: number): FoundList {
  const items: FoundList['items'] = [];
  let end = from;
  while (isTerm(lines, end)) {
    const next = endOfIndented(lines, end + 1);
    items.push({ term: lines[end], body: dedent(lines.slice(end + 1, next)) });
    end = next;
  }
  return { items, end };
}

/** The list of bullets, numbers, fields or definitions that starts at a line. */
export function listAt(lines: readonly Line[], from: number): FoundList | undefined {
  const marker = [BULLET, NUMBER, FIELD].find((pattern) => pattern.test(lines[from]!.text));
  if (marker) return markedList(lines, from, marker);
  return isTerm(lines, from) ? definitionList(lines, from) : undefined;
}

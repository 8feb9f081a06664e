/** A field's name, or an index into a list. */
export type PathKey = string | number;

/** `${{ inputs.name… }}`, `${{ steps.id.output… }}`, `${{ scratch }}` or `${{ event… }}`. */
export interface Reference {
  kind: 'reference';
  /** As written, with its braces. */
  text: string;
  /** Only a recipe has a `scratch`, and only the inputs of a webhook an `event`. */
  root: 'inputs' | 'steps' | 'scratch' | 'event';
  /** The step whose output it reads, where the root is `steps`. */
  step?: string;
  /** From the root, or from the step's output, down to the value. */
  path: PathKey[];
  /** Where the step's id and each key of `path` start in `text`. */
  offsets: { step?: number; path: number[] };
}

export interface Malformed {
  kind: 'malformed';
  text: string;
  reason: string;
}

export type TemplatePart = { kind: 'text'; text: string } | Reference | Malformed;

interface Token {
  key: PathKey;
  offset: number;
}

const OPEN = '${{';
const CLOSE = '}}';
const NAME = String.raw`[\p{L}\p{N}_$@-]+`;
const KEY = String.raw`\.(?<name>${NAME})|\[(?:(?<index>\d{1,9})|"(?<double>[^"]*)"|'(?<single>[^']*)')\]`;
const FORMS = 'Write ${{ inputs.name }} or ${{ steps.id.output.field }}.';

export const STEP_ID = /^[A-Za-z0-9_][A-Za-z0-9_-]*$/;

/** The keys of `a.b[0]["c d"]`, or undefined where it is anything else. */
function tokenize(expression: string, start: number): Token[] | undefined {
  const dotted = `.${expression}`;
  const tokens: Token[] = [];
  let end = 0;
  for (const match of dotted.matchAll(new RegExp(KEY, 'guy'))) {
    const { name, index, double, single } = match.groups!;
    const quoted = double ?? single;
    tokens.push({ key: name ?? quoted ?? Number(index), offset: start + end + (quoted === undefined ? 0 : 1) });
    end += match[0].length;
  }
  return end === dotted.length ? tokens : undefined;
}

function parseReference(text: string): Reference | Malformed {
  const inner = text.slice(OPEN.length, -CLOSE.length);
  const tokens = tokenize(inner.trim(), text.length - CLOSE.length - inner.trimStart().length) ?? [];
  const [first, name, output] = tokens;
  const reference = (root: Reference['root'], path: Token[], step?: Token): Reference => ({
    kind: 'reference',
    text,
    root,
    ...(step && { step: String(step.key) }),
    path: path.map(({ key }) => key),
    offsets: { step: step?.offset, path: path.map(({ offset }) => offset) },
  });
  if (first?.key === 'scratch' && !name) return reference('scratch', []);
  if (first?.key === 'event') return reference('event', tokens.slice(1));
  if (typeof name?.key === 'string') {
    if (first?.key === 'inputs') return reference('inputs', tokens.slice(1));
    if (first?.key === 'steps' && output?.key === 'output') return reference('steps', tokens.slice(3), name);
  }
  return { kind: 'malformed', text, reason: `${text} is not a reference. ${FORMS}` };
}

/** Splits a string into text and references. The parts, joined, give the string back. */
export function parseTemplate(template: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let position = 0;
  for (let open = template.indexOf(OPEN); open >= 0; open = template.indexOf(OPEN, position)) {
    if (open > position) parts.push({ kind: 'text', text: template.slice(position, open) });
    const close = template.indexOf(CLOSE, open);
    if (close < 0) {
      return [...parts, { kind: 'malformed', text: template.slice(open), reason: `${OPEN} has no closing ${CLOSE}.` }];
    }
    position = close + CLOSE.length;
    parts.push(parseReference(template.slice(open, position)));
  }
  if (position < template.length) parts.push({ kind: 'text', text: template.slice(position) });
  return parts;
}

/** The reference that makes up the whole of a template, and so gives it the value's own type. */
export function soleReference([first, ...others]: readonly TemplatePart[]): Reference | undefined {
  return first?.kind === 'reference' && others.length === 0 ? first : undefined;
}

/** A path as it is written in a reference: `trays[0].size`. */
export function formatPath(path: readonly PathKey[]): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');
}

// Shorthands for the syntax that more than one front end builds.
import { YIELDED, type Expression, type Pattern, type Place, type Scalar, type Statement } from './syntax.js';

export const UNREADABLE = { kind: 'unknown' } as const;

export const literal = (value: Scalar, at?: Place): Expression => ({ kind: 'literal', value, at });

export const nameOf = (name: string, at?: Place): Expression & Pattern => ({ kind: 'name', name, at });

export const memberOf = (target: Expression, key: string): Expression & Pattern => ({ kind: 'member', target, key });

export const operator = (symbol: string, ...operands: Expression[]): Expression => ({
  kind: 'operator',
  operator: symbol,
  operands,
});

export const declare = (name: string, value: Expression): Statement => ({
  kind: 'declare',
  target: nameOf(name),
  value,
});

export const perform = (value: Expression): Statement => ({ kind: 'evaluate', value });

const methodCall = (target: Expression, name: string, args: Expression[], at: Place): Expression => ({
  kind: 'call',
  callee: memberOf(target, name),
  args,
  at,
});

/** `yield value`, or with `isMany` each of its items. */
export const yielding = (value: Expression, isMany: boolean, at: Place): Expression =>
  methodCall(nameOf(YIELDED), isMany ? 'extend' : 'push', [value], at);

/** `target[start:end]`. */
export const sliceOf = (
  target: Expression,
  start: Expression | undefined,
  end: Expression | undefined,
  at: Place,
): Expression => methodCall(target, 'slice', [start ?? literal(0), ...(end ? [end] : [])], at);

export function asPattern(target: Expression): Pattern {
  return target.kind === 'name' || target.kind === 'member' || target.kind === 'index' ? target : UNREADABLE;
}

/** `target += value` and its kin. */
export function update(target: Expression, symbol: string, value: Expression): Expression {
  return { kind: 'assign', target: asPattern(target), value: operator(symbol, target, value) };
}

export interface Case {
  /** Empty for the default case. */
  tests: Expression[];
  body: Statement[];
}

function withoutFinalBreak(body: Statement[]): Statement[] {
  const last = body.at(-1);
  if (last?.kind === 'block') return body.with(-1, { kind: 'block', body: withoutFinalBreak(last.body) });
  return last?.kind === 'exit' && last.exit === 'break' ? body.slice(0, -1) : body;
}

/** A switch, as a chain of `if`s. */
export function chainCases(cases: Case[]): Statement[] {
  let chain = withoutFinalBreak(cases.find(({ tests }) => tests.length === 0)?.body ?? []);
  for (const { tests, body } of cases.toReversed()) {
    if (tests.length === 0) continue;
    const test = tests.reduce((left, right) => operator('||', left, right));
    chain = [{ kind: 'if', test, then: withoutFinalBreak(body), otherwise: chain }];
  }
  return chain;
}

const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|U(000[\da-f]{5})|x([\da-f]{2})|(\r?\n|[ntr\\'"`$]))/gi;
const ESCAPED: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '', '\r\n': '' };

/** Decodes the escapes that the three languages share, and leaves any other as written. */
export function unescape(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(ESCAPE, (_escape, ...groups: (string | undefined)[]) => {
    const code = groups.slice(0, 4).find(Boolean);
    return code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPED[groups[4]!] ?? groups[4]!);
  });
}

export function numberLiteral(text: string): Expression {
  const value = Number(text.replaceAll('_', ''));
  return Number.isFinite(value) ? literal(value) : UNREADABLE;
}

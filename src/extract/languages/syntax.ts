// The one small language that all others are lowered to. It keeps only what decides a constant.
import type { TextFile } from '../../base/text-file.js';

export type Scalar = string | number | boolean | null | undefined;

/** A stretch of source text, by offsets. */
export interface Place {
  source: TextFile;
  start: number;
  end: number;
}

/** An entry with no key is a spread, or one positional field of a Go struct. */
export interface Entry {
  key?: Expression;
  value: Expression;
  at: Place;
}

/** An attribute or annotation. A modifier such as `static` is one with no arguments, and a doc comment is `doc`. */
export interface AttributeSyntax {
  name: string;
  args: Expression[];
  named: Entry[];
  at: Place;
}

export interface Attributed {
  attributes?: AttributeSyntax[];
}

export interface Parameter extends Attributed {
  target: Pattern;
  type?: Expression;
  fallback?: Expression;
  collects?: 'positional' | 'named';
  at: Place;
}

export interface FunctionSyntax extends Attributed {
  kind: 'function';
  name?: string;
  /** The name by which the body knows its object: `this`, `self`, or a Go receiver. */
  receiver?: { name: string; type?: Expression };
  typeParameters?: string[];
  parameters: Parameter[];
  results?: Expression[];
  isGetter?: boolean;
  /** It gives the list under `YIELDED`, to which its body adds. */
  isGenerator?: boolean;
  doc?: string;
  /** Lowered on first use, since most bodies are never needed. */
  body(): Statement[];
  at: Place;
}

export interface MemberSyntax extends Attributed {
  name: string;
  type?: Expression;
  value?: Expression;
  /** The value is computed for each instance, not once for the class. */
  perInstance?: boolean;
  /** A Go struct tag. */
  tag?: string;
  isEmbedded?: boolean;
  at: Place;
}

export interface ClassSyntax extends Attributed {
  kind: 'class';
  name: string;
  bases: Expression[];
  members: MemberSyntax[];
  /** What a Go type that is no struct stands for. */
  underlying?: Expression;
  doc?: string;
  at: Place;
}

export interface CallSyntax {
  kind: 'call';
  callee: Expression;
  args: Expression[];
  named?: Entry[];
  at: Place;
}

export type Expression =
  | { kind: 'unknown' }
  | { kind: 'literal'; value: Scalar; at?: Place }
  | { kind: 'name'; name: string; at?: Place }
  | { kind: 'member'; target: Expression; key: string; at?: Place }
  | { kind: 'index'; target: Expression; keys: Expression[] }
  | { kind: 'text'; parts: Expression[] }
  | { kind: 'list'; items: Expression[]; isTuple?: boolean }
  | { kind: 'record'; type?: Expression; entries: Entry[]; at: Place }
  | { kind: 'spread'; value: Expression }
  | { kind: 'operator'; operator: string; operands: Expression[] }
  | { kind: 'choice'; test: Expression; then: Expression; otherwise: Expression }
  | { kind: 'assign'; target: Pattern; value: Expression }
  | { kind: 'decorated'; decorators: Expression[]; value: Expression; at: Place }
  | { kind: 'import'; specifier: string | Expression; isRequire?: boolean; isForEffect?: boolean }
  /** The value of a Go variable that is declared with a type alone. */
  | { kind: 'zero'; type: Expression }
  | CallSyntax
  | FunctionSyntax
  | ClassSyntax;

export type Pattern =
  | Extract<Expression, { kind: 'unknown' | 'name' | 'member' | 'index' }>
  | { kind: 'items'; items: Pattern[]; rest?: Pattern }
  /** Go's `a, b := f()`, where a single value goes to the first name. */
  | { kind: 'results'; items: Pattern[] }
  | { kind: 'fields'; fields: [key: string, target: Pattern][]; rest?: Pattern }
  | { kind: 'fallback'; target: Pattern; fallback: Expression };

export type Exit = 'return' | 'break' | 'continue' | 'throw';

export type Statement =
  | { kind: 'evaluate'; value: Expression }
  | { kind: 'declare'; target: Pattern; value: Expression }
  | { kind: 'block'; body: Statement[] }
  | { kind: 'if'; test: Expression; then: Statement[]; otherwise: Statement[]; at?: Place }
  | { kind: 'each'; target: Pattern; over: Expression; yields: 'items' | 'keys' | 'pairs'; body: Statement[] }
  | { kind: 'while'; test: Expression; body: Statement[]; update: Statement[] }
  /** `at` is the code that recovers. */
  | { kind: 'try'; body: Statement[]; recover: Statement[]; at?: Place }
  | { kind: 'exit'; exit: Exit; value?: Expression };

/** A name of a Go package, or of a file in a compiled language. It has no order, and is not even parsed until it is used. */
export interface Declaration {
  name: string;
  value(): Expression;
  /** It is a function that runs before anything uses its package. */
  runsFirst?: boolean;
  at: Place;
}

export interface ModuleSyntax {
  statements: Statement[];
  declarations: Declaration[];
  /** The names that a loop over the module gives. */
  exports?: string[];
  /** Modules whose names all pass through this one. */
  reexports: string[];
}

export type LanguageName = 'go' | 'python' | 'typescript' | 'rust' | 'csharp' | 'java' | 'kotlin';

/** The prefix of a binding that importers see under the rest of its name, and the module itself does not. */
export const EXPORTED = 'export ';
/** The name under which a CommonJS module exports its one value. */
export const MODULE_EXPORTS = 'module.exports';
export const YIELDED = 'yielded items';
export const CONSTRUCTOR = 'constructor';

/** What Python calls the module in a file, as far as the path tells. */
export const moduleName = (file: string): string =>
  file.replace(/^(.*\/)?src\/|(\/__init__)?\.py$/g, '').replaceAll('/', '.');

export const textAt = ({ source, start, end }: Place): string => source.text.slice(start, end);

export const contains = (outer: Place, inner: Place): boolean =>
  outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;

export type Syntax = Expression | Pattern | Statement;

/** The nodes directly within one. All are plain objects with a `kind`, wherever they are held. */
export function partsOf(holder: object, parts: Syntax[] = []): Syntax[] {
  for (const key in holder) {
    const part = (holder as Record<string, unknown>)[key];
    if (key === 'at' || typeof part !== 'object' || part === null) continue;
    if ('kind' in part) parts.push(part as Syntax);
    else partsOf(part, parts);
  }
  return parts;
}

import { evaluate } from '../evaluate/expressions.js';
import { resolve } from '../evaluate/options.js';
import { UNKNOWN, type Closure, type Known } from '../evaluate/values.js';
import { partsOf, type Expression, type Pattern, type Syntax } from '../languages/syntax.js';

/** How many calls deep a handler's helpers are followed. */
export const MAX_HELPERS = 3;

function flatten(roots: Syntax[], entersFunctions: boolean): Syntax[] {
  const [nodes, pending]: [Syntax[], Syntax[]] = [[], roots.toReversed()];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    const parts = node.kind !== 'function' ? partsOf(node) : entersFunctions ? node.body() : [];
    for (let index = parts.length - 1; index >= 0; index -= 1) pending.push(parts[index]!);
  }
  return nodes;
}

export function namesIn(pattern: Pattern): string[] {
  if (pattern.kind === 'member' || pattern.kind === 'index') return [];
  return flatten([pattern], false).flatMap((node) => (node.kind === 'name' ? node.name : []));
}

/** A function's code as a flat list, read and not run: a field counts on any path through it. */
export class Body {
  readonly nodes: Syntax[];
  /** Each store into a variable, a field or an entry. */
  readonly stores: { target: Pattern; value: Expression }[];

  constructor(readonly closure: Closure) {
    this.nodes = flatten(closure.syntax.body(), true);
    this.stores = this.nodes.filter((node) => node.kind === 'declare' || node.kind === 'assign');
  }

  get returned(): Expression[] {
    return flatten(this.closure.syntax.body(), false).flatMap((node) => (node.kind === 'exit' && node.value) || []);
  }

  /** The values that a variable is given. Of several results, the first is taken to be the one that matters. */
  valuesOf(name: string): Expression[] {
    return this.stores.flatMap(({ target, value }) => {
      const first = target.kind === 'results' ? target.items[0] : target;
      return first?.kind === 'name' && first.name === name ? [value] : [];
    });
  }

  /** What a function or type that the code names stands for. */
  lookUp(expression: Expression): Known {
    const { scope, self, syntax } = this.closure;
    const local = expression.kind === 'name' ? this.valuesOf(expression.name)[0] : undefined;
    const written = local?.kind === 'class' || local?.kind === 'function' ? local : expression;
    if (written.kind === 'call') return UNKNOWN;
    const inner = scope.child();
    if (self && syntax.receiver) inner.define(syntax.receiver.name, self);
    return resolve(evaluate(written, inner));
  }

  /** The JSON keys of a type, in a language whose types name a handler's fields. */
  keysOfType(type: Expression | undefined): string[] {
    const { keysOfType } = this.closure.scope.semantics;
    if (!type || !keysOfType) return [];
    const declared = this.lookUp(type);
    return declared.kind === 'class' ? keysOfType(declared) : [];
  }

  keysOfVariable(name: string): string[] {
    return this.valuesOf(name).flatMap((value) =>
      value.kind === 'zero' || value.kind === 'record' ? this.keysOfType(value.type) : [],
    );
  }
}

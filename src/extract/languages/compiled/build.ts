// Shorthands for the syntax that the front ends of Rust, C#, Java and Kotlin share.
import type { Node } from 'web-tree-sitter';
import { once } from '../../../base/remember.js';
import { asPattern, memberOf, nameOf, numberLiteral, perform, UNREADABLE, update } from '../build.js';
import { childrenOf, field, type Lowering } from '../lowering.js';
import type {
  AttributeSyntax,
  Declaration,
  Entry,
  Expression,
  Parameter,
  Pattern,
  Place,
  Statement,
} from '../syntax.js';
import { ITEMS } from './marks.js';

type Rule = (node: Node, lower: Lowering) => Expression;

export const callOf = (callee: Expression, args: Expression[], at: Place, named?: Entry[]): Expression => ({
  kind: 'call',
  callee,
  args,
  named,
  at,
});

/** A generic with its types. An array is the generic `[]`, and a type that may be null is the generic `?`. */
export const generic = (target: Expression | '[]' | '?', keys: Expression[]): Expression => ({
  kind: 'index',
  target: typeof target === 'string' ? nameOf(target) : target,
  keys,
});

export const returning = (value?: Expression): Statement => ({ kind: 'exit', exit: 'return', value });

export const modifier = (name: string, at: Place): AttributeSyntax => ({ name, args: [], named: [], at });

export const lambda = (parameters: Parameter[], body: () => Statement[], at: Place): Expression => ({
  kind: 'function',
  parameters,
  body: once(body),
  at,
});

/** Statements that stand where a value is wanted. */
export const valueOf = (body: () => Statement[], at: Place): Expression => callOf(lambda([], body, at), [], at);

export const identifier: Rule = (node, lower) => nameOf(lower.text(node), lower.at(node));

export const firstChild: Rule = (node, lower) => lower.expression(childrenOf(node)[0]);

export const childAt =
  (name: string): Rule =>
  (node, lower) =>
    lower.expression(field(node, name));

/** Without the suffix that gives its type, as in `10L`, `0.5f` or `8usize`. */
export const number: Rule = (node, lower) =>
  numberLiteral(lower.text(node).replace(/^([\d_.]+)(?:[iuf]\d+|[iu]size|[dfmlu]+)$/i, '$1'));

export const binary: Rule = (node, lower) => ({
  kind: 'operator',
  operator: lower.text(field(node, 'operator')).replace('?:', '??'),
  operands: [lower.expression(field(node, 'left')), lower.expression(field(node, 'right'))],
});

export const prefixed: Rule = (node, lower) => {
  const [symbol, operand] = [lower.text(node.firstChild), lower.expression(childrenOf(node)[0])];
  return symbol === '-' || symbol === '!' ? { kind: 'operator', operator: symbol, operands: [operand] } : UNREADABLE;
};

export const assignment: Rule = (node, lower) => {
  const [target, value] = [lower.expression(field(node, 'left')), lower.expression(field(node, 'right'))];
  const symbol = lower.text(field(node, 'operator')).slice(0, -1);
  return symbol ? update(target, symbol, value) : { kind: 'assign', target: asPattern(target), value };
};

export const ternary: Rule = (node, lower) => ({
  kind: 'choice',
  test: lower.expression(field(node, 'condition')),
  then: lower.expression(field(node, 'consequence')),
  otherwise: lower.expression(field(node, 'alternative')),
});

/** A loop over a map gives its entries. */
export const loopOver = (target: Pattern, over: Expression, body: Statement[], at: Place): Statement => ({
  kind: 'each',
  target,
  over: callOf(nameOf(ITEMS), [over], at),
  yields: 'items',
  body,
});

/** `foreach` in C# and Java. */
export const forEach =
  (name: string, over: string) =>
  (node: Node, lower: Lowering): Statement =>
    loopOver(
      nameOf(lower.text(field(node, name))),
      lower.expression(field(node, over)),
      lower.statement(field(node, 'body')),
      lower.at(node),
    );

const loop = (node: Node, lower: Lowering): Statement[] => perhaps([lower.statement(field(node, 'body'))]);

/** The statements that C# and Java write alike. */
export const COMMON_STATEMENTS = {
  block: (node: Node, lower: Lowering): Statement => ({ kind: 'block', body: lower.statements(node) }),
  expression_statement: (node: Node, lower: Lowering): Statement => perform(firstChild(node, lower)),
  return_statement: (node: Node, lower: Lowering): Statement => returning(lower.optional(childrenOf(node)[0])),
  throw_statement: (): Statement => ({ kind: 'exit', exit: 'throw' }),
  continue_statement: (): Statement => ({ kind: 'exit', exit: 'continue' }),
  for_statement: loop,
  while_statement: loop,
  try_statement: (node: Node, lower: Lowering): Statement[] => lower.statement(field(node, 'body')),
  if_statement: (node: Node, lower: Lowering): Statement => ({
    kind: 'if',
    test: lower.expression(field(node, 'condition')),
    then: lower.statement(field(node, 'consequence')),
    otherwise: lower.statement(field(node, 'alternative')),
    at: lower.at(node),
  }),
};

/** Each arm may run or not. It stands for a `switch` or a loop whose conditions are not lowered. */
export const perhaps = (arms: Statement[][]): Statement[] =>
  arms.map((then) => ({ kind: 'if', test: UNREADABLE, then, otherwise: [] }));

/** `a.b.Outer.Inner`: the first name with a capital, or else the last, is what a file declares. */
export function pathTo(segments: string[], at: Place): Expression {
  const type = segments.findIndex((segment) => /^[A-Z]/.test(segment));
  const declared = type < 0 ? segments.length - 1 : type;
  const specifier = segments.slice(0, declared + 1).join('.');
  const root = declared === 0 ? nameOf(specifier, at) : memberOf({ kind: 'import', specifier }, segments[declared]!);
  return segments.slice(declared + 1).reduce((target: Expression, key) => ({ kind: 'member', target, key, at }), root);
}

export const declaration = (name: string, value: () => Expression, at: Place): Declaration => ({
  name,
  value: once(value),
  // A place of its own, or the search for callers would take the class that it declares as visited.
  at: { ...at },
});

/** Overloads after the first are called `name#2`, `name#3` and so on. */
export function numbered<T extends { name: string }>(items: T[], isOverload: (item: T) => boolean): T[] {
  const counts = new Map<string, number>();
  return items.map((item) => {
    if (!isOverload(item)) return item;
    const count = (counts.get(item.name) ?? 0) + 1;
    counts.set(item.name, count);
    return count === 1 ? item : { ...item, name: `${item.name}#${count}` };
  });
}

/** Parses a whole file, and notes where the grammar failed. */
export function rootOf(lower: Lowering): Node {
  const root = lower.parse([[0, lower.source.text.length]]).rootNode;
  if (root.hasError) lower.damage.push(...root.descendantsOfType('ERROR').map((node) => lower.at(node)));
  return root;
}

/** The nodes of a file or a class, with those that a syntax error has swallowed. */
export const itemsIn = (parent: Node | null | undefined): Node[] =>
  childrenOf(parent).flatMap((node) => (node.isError ? childrenOf(node) : node));

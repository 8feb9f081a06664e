import type { Node } from 'web-tree-sitter';
import {
  asPattern,
  declare,
  literal,
  memberOf,
  nameOf,
  numberLiteral,
  operator,
  perform,
  sliceOf,
  unescape,
  UNREADABLE,
  yielding,
} from '../build.js';
import { childOfType, childrenOf, field, fields, type Lowering, type Rules } from '../lowering.js';
import { CONSTRUCTOR, type Entry, type Expression, type Pattern, type Statement } from '../syntax.js';
import { lowerFunction } from './definitions.js';

type Rule = Rules<Expression>[string];

const OPERATORS: Record<string, string> = { and: '&&', or: '||', is: '==', 'is not': '!=' };
const RESULT = 'comprehension result';

export function lowerPattern(node: Node | null | undefined, lower: Lowering): Pattern {
  if (!node || !/^(pattern_list|tuple_pattern|list_pattern)$/.test(node.type)) return asPattern(lower.expression(node));
  return lower.nested<Pattern>(node, UNREADABLE, () => ({
    kind: 'items',
    items: childrenOf(node).map((child) => lowerPattern(child, lower)),
  }));
}

function string(node: Node, lower: Lowering): Expression {
  const [start, ...rest] = childrenOf(node);
  const prefix = lower.text(start).toLowerCase();
  const parts = rest.flatMap((part): Expression[] => {
    if (part.type === 'interpolation') return [lower.expression(field(part, 'expression'))];
    if (part.type !== 'string_content') return [];
    const text = prefix.includes('f') ? lower.text(part).replace(/([{}])\1/g, '$1') : lower.text(part);
    return [literal(prefix.includes('r') ? text : unescape(text), lower.at(node))];
  });
  return parts.length === 1 && parts[0]!.kind === 'literal' ? parts[0]! : { kind: 'text', parts };
}

function entry(node: Node, lower: Lowering): Entry {
  const [at, value] = [lower.at(node), lower.optional(field(node, 'value'))];
  if (node.type === 'pair' && value) return { key: lower.expression(field(node, 'key')), value, at };
  if (node.type === 'keyword_argument' && value) return { key: literal(lower.text(field(node, 'name'))), value, at };
  return { value: { kind: 'spread', value: lower.expression(node.isError ? null : childrenOf(node)[0]) }, at };
}

function call(node: Node, lower: Lowering): Expression {
  const [callee, list] = [lower.expression(field(node, 'function')), field(node, 'arguments')];
  if (callee.kind === 'name' && callee.name === 'super') return callee;
  const all = list?.type === 'generator_expression' ? [list] : childrenOf(list);
  const isNamed = ({ type }: Node): boolean => type === 'keyword_argument' || type === 'dictionary_splat';
  const args = all.filter((child) => !isNamed(child)).map((child) => lower.expression(child));
  return {
    kind: 'call',
    callee,
    args,
    named: all.filter(isNamed).map((child) => entry(child, lower)),
    at: lower.at(node),
  };
}

/** A comprehension is a function that runs at once, and fills a collection in a loop. */
function comprehension(node: Node, lower: Lowering): Expression {
  const [at, element, result] = [lower.at(node), field(node, 'body'), nameOf(RESULT)];
  const pair = element?.type === 'pair' ? entry(element, lower) : undefined;
  const add: Expression = pair?.key
    ? { kind: 'assign', target: { kind: 'index', target: result, keys: [pair.key] }, value: pair.value }
    : { kind: 'call', callee: memberOf(result, 'append'), args: [lower.expression(element)], at };
  const wrap = (inner: Statement, clause: Node): Statement =>
    clause.type === 'if_clause'
      ? { kind: 'if', test: lower.expression(childrenOf(clause)[0]), then: [inner], otherwise: [] }
      : {
          kind: 'each',
          target: lowerPattern(field(clause, 'left'), lower),
          over: lower.expression(field(clause, 'right')),
          yields: 'items',
          body: [inner],
        };
  const body: Statement[] = [
    declare(RESULT, pair ? { kind: 'record', entries: [], at } : { kind: 'list', items: [] }),
    childrenOf(node).slice(1).reduceRight(wrap, perform(add)),
    { kind: 'exit', exit: 'return', value: result },
  ];
  return { kind: 'call', callee: { kind: 'function', parameters: [], body: () => body, at }, args: [], at };
}

function subscript(node: Node, lower: Lowering): Expression {
  const [target, keys] = [lower.expression(field(node, 'value')), fields(node, 'subscript')];
  if (keys[0]?.type !== 'slice') return { kind: 'index', target, keys: keys.map((key) => lower.expression(key)) };
  const [colon, ...others] = keys[0].children.filter(({ type }) => type === ':');
  const [start, end] = [colon?.previousNamedSibling, colon?.nextNamedSibling].map((bound) => lower.optional(bound));
  return others.length > 0 ? UNREADABLE : sliceOf(target, start, end, lower.at(node));
}

function comparison(node: Node, lower: Lowering): Expression {
  const operands = lower.expressions(node);
  const symbol = lower.text(field(node, 'operators')).replace(/\s+/, ' ');
  if (operands.length !== 2) return UNREADABLE;
  if (symbol === 'not in') return operator('!', operator('in', ...operands));
  return operator(OPERATORS[symbol] ?? symbol, ...operands);
}

const binary: Rule = (node, lower) => {
  const symbol = lower.text(field(node, 'operator'));
  return operator(
    OPERATORS[symbol] ?? symbol,
    lower.expression(field(node, 'left')),
    lower.expression(field(node, 'right')),
  );
};
const firstChild: Rule = (node, lower) => lower.expression(childrenOf(node)[0]);
const list: Rule = (node, lower) => ({ kind: 'list', items: lower.expressions(node) });

export const EXPRESSIONS: Rules<Expression> = {
  identifier: (node, lower) => nameOf(lower.text(node), lower.at(node)),
  string,
  concatenated_string: (node, lower) => ({ kind: 'text', parts: lower.expressions(node) }),
  integer: (node, lower) => numberLiteral(lower.text(node)),
  float: (node, lower) => numberLiteral(lower.text(node)),
  true: () => literal(true),
  false: () => literal(false),
  none: () => literal(null),
  ellipsis: () => nameOf('Ellipsis'),
  list,
  tuple: list,
  set: list,
  expression_list: list,
  dictionary: (node, lower) => ({
    kind: 'record',
    entries: childrenOf(node).map((child) => entry(child, lower)),
    at: lower.at(node),
  }),
  list_splat: (node, lower) => ({ kind: 'spread', value: firstChild(node, lower) }),
  list_comprehension: comprehension,
  set_comprehension: comprehension,
  dictionary_comprehension: comprehension,
  generator_expression: comprehension,
  parenthesized_expression: firstChild,
  await: firstChild,
  yield: (node, lower) => yielding(firstChild(node, lower), Boolean(childOfType(node, 'from')), lower.at(node)),
  type: firstChild,
  attribute: (node, lower) => ({
    kind: 'member',
    target: lower.expression(field(node, 'object')),
    key: lower.text(field(node, 'attribute')).replace(/^__init__$/, CONSTRUCTOR),
    at: lower.at(node),
  }),
  member_type: (node, lower) => memberOf(firstChild(node, lower), lower.text(childrenOf(node)[1])),
  subscript,
  generic_type: (node, lower) => ({
    kind: 'index',
    target: firstChild(node, lower),
    keys: lower.expressions(childrenOf(node)[1]),
  }),
  union_type: (node, lower) => operator('|', ...lower.expressions(node)),
  call,
  lambda: lowerFunction,
  conditional_expression: (node, lower) => {
    const [then = UNREADABLE, test = UNREADABLE, otherwise = UNREADABLE] = lower.expressions(node);
    return { kind: 'choice', test, then, otherwise };
  },
  named_expression: (node, lower) => lower.expression(field(node, 'value')),
  binary_operator: binary,
  boolean_operator: binary,
  comparison_operator: comparison,
  not_operator: (node, lower) => operator('!', lower.expression(field(node, 'argument'))),
  unary_operator: (node, lower) =>
    operator(lower.text(field(node, 'operator')), lower.expression(field(node, 'argument'))),
};

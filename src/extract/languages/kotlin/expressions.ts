import type { Node } from 'web-tree-sitter';
import { literal, memberOf, nameOf, unescape, UNREADABLE } from '../build.js';
import * as shared from '../compiled/build.js';
import { callOf, generic, lambda, pathTo, valueOf } from '../compiled/build.js';
import { childOfType, childrenOf, field, type Lowering, type Rules } from '../lowering.js';
import type { Entry, Expression } from '../syntax.js';
import { lowerClass } from './declarations.js';
import { lowerBlock, lowerPattern } from './statements.js';

export function lowerArguments(list: Node | undefined, lower: Lowering): { args: Expression[]; named: Entry[] } {
  const all = childrenOf(list).map((node) => ({
    key: childOfType(node, '=') ? literal(lower.text(childrenOf(node)[0])) : undefined,
    value: lower.expression(childrenOf(node).at(-1)),
    at: lower.at(node),
  }));
  return { args: all.flatMap(({ key, value }) => (key ? [] : value)), named: all.filter(({ key }) => key) };
}

/** The grammar marks `${name}`, but not always `$name`. */
function text(node: Node, lower: Lowering): Expression {
  const isRaw = node.type === 'multiline_string_literal';
  const [at, margin] = [lower.at(node), isRaw ? 3 : 1];
  const holes = childrenOf(node).filter(({ type }) => type === 'interpolation');
  const parts = [at.start + margin, ...holes.map(({ endIndex }) => endIndex)].flatMap((start, position) => {
    const hole = holes[position];
    const pieces = lower.source.text.slice(start, hole?.startIndex ?? at.end - margin).split(/(?<!\\)\$([a-zA-Z_]\w*)/);
    const decode = (piece: string): string => (isRaw ? piece.replaceAll('\r\n', '\n') : unescape(piece));
    return [
      ...pieces.map((piece, index) => (index % 2 === 0 ? literal(decode(piece), at) : nameOf(piece))),
      ...(hole ? [shared.firstChild(hole, lower)] : []),
    ];
  });
  return parts.length === 1 ? parts[0]! : { kind: 'text', parts };
}

/** In `f(a) { b }` the grammar calls `f(a)` with the lambda. */
function call(node: Node, lower: Lowering): Expression {
  const block = childOfType(childOfType(node, 'annotated_lambda'), 'lambda_literal');
  const [first] = childrenOf(node);
  const isSplit = block && first?.type === 'call_expression' && !childOfType(node, 'value_arguments');
  const head = isSplit ? first : node;
  const { args, named } = lowerArguments(childOfType(head, 'value_arguments'), lower);
  return callOf(
    shared.firstChild(head, lower),
    block ? [...args, lower.expression(block)] : args,
    lower.at(node),
    named,
  );
}

function lambdaLiteral(node: Node, lower: Lowering): Expression {
  const [written, at] = [childrenOf(childOfType(node, 'lambda_parameters')), lower.at(node)];
  const targets = written.length > 0 ? written.map((item) => lowerPattern(item, lower)) : [nameOf('it')];
  return lambda(
    targets.map((target) => ({ target, at })),
    () => lowerBlock(node, true, lower),
    at,
  );
}

function userType(node: Node, lower: Lowering): Expression {
  const names = childrenOf(node).flatMap((child) => (child.type === 'identifier' ? lower.text(child) : []));
  const [type, list] = [pathTo(names, lower.at(node)), childOfType(node, 'type_arguments')];
  return list ? generic(type, lower.expressions(list)) : type;
}

const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

const statement = (node: Node, lower: Lowering): Expression =>
  valueOf(() => lowerBlock(node, true, lower), lower.at(node));

export const EXPRESSIONS: Rules<Expression> = {
  identifier: (node, lower) =>
    KEYWORDS.has(lower.text(node)) ? literal(KEYWORDS.get(lower.text(node))) : shared.identifier(node, lower),
  this_expression: () => nameOf('this'),
  super_expression: () => nameOf('super'),
  string_literal: text,
  multiline_string_literal: text,
  character_literal: text,
  number_literal: shared.number,
  float_literal: shared.number,
  parenthesized_expression: shared.firstChild,
  annotated_expression: (node, lower) => lower.expression(node.lastNamedChild),
  as_expression: shared.childAt('left'),
  binary_expression: shared.binary,
  unary_expression: (node, lower) =>
    (lower.text(field(node, 'operator')) === '!!' ? shared.firstChild : shared.prefixed)(node, lower),
  assignment: shared.assignment,
  infix_expression: (node, lower) => {
    const [left, name, right] = childrenOf(node);
    return lower.text(name) === 'to'
      ? { kind: 'list', items: [lower.expression(left), lower.expression(right)] }
      : UNREADABLE;
  },
  spread_expression: (node, lower) => ({ kind: 'spread', value: shared.firstChild(node, lower) }),
  collection_literal: (node, lower) => ({ kind: 'list', items: lower.expressions(node) }),
  navigation_expression: (node, lower) => ({
    ...memberOf(shared.firstChild(node, lower), lower.text(node.lastChild)),
    at: lower.at(node),
  }),
  index_expression: (node, lower) => generic(shared.firstChild(node, lower), lower.expressions(node).slice(1)),
  call_expression: call,
  lambda_literal: lambdaLiteral,
  object_literal: (node, lower) => lowerClass(node, lower),
  if_expression: statement,
  when_expression: statement,
  try_expression: statement,

  user_type: userType,
  type_projection: (node, lower) => lower.expression(node.lastNamedChild),
  nullable_type: (node, lower) => generic('?', [shared.firstChild(node, lower)]),
};

import type { Node } from 'web-tree-sitter';
import { literal, nameOf, numberLiteral, operator, unescape, UNREADABLE, update, yielding } from '../build.js';
import { childOfType, childrenOf, field, type Lowering, type Rules } from '../lowering.js';
import type { Entry, Expression } from '../syntax.js';
import { keyOf, lowerClass, lowerFunction, lowerPattern } from './functions.js';

type Rule = Rules<Expression>[string];

function template(node: Node, lower: Lowering): Expression {
  const parts: Expression[] = [];
  let from = node.startIndex + 1;
  const addText = (end: number): number =>
    parts.push(literal(unescape(lower.source.text.slice(from, end)), lower.at(node)));
  for (const child of childrenOf(node)) {
    if (child.type !== 'template_substitution') continue;
    addText(child.startIndex);
    parts.push(lower.expression(childrenOf(child)[0]));
    from = child.endIndex;
  }
  addText(node.endIndex - 1);
  return { kind: 'text', parts };
}

function entry(node: Node, lower: Lowering): Entry {
  const at = lower.at(node);
  switch (node.type) {
    case 'pair':
      return { key: keyOf(field(node, 'key'), lower), value: lower.expression(field(node, 'value')), at };
    case 'method_definition':
      return { key: keyOf(field(node, 'name'), lower), value: lowerFunction(node, lower), at };
    case 'shorthand_property_identifier':
      return { key: literal(lower.text(node)), value: nameOf(lower.text(node), at), at };
    default:
      return { value: { kind: 'spread', value: lower.expression(node.isError ? null : childrenOf(node)[0]) }, at };
  }
}

function call(node: Node, lower: Lowering): Expression {
  const [calleeNode, list] = [field(node, 'function') ?? field(node, 'constructor'), field(node, 'arguments')];
  const args = list?.type === 'template_string' ? [lower.expression(list)] : lower.expressions(list);
  const [first] = args;
  const isRequire = lower.text(calleeNode) === 'require';
  if ((isRequire || calleeNode?.type === 'import') && first) return { kind: 'import', specifier: first, isRequire };
  return { kind: 'call', callee: lower.expression(calleeNode), args, at: lower.at(node) };
}

const firstChild: Rule = (node, lower) => lower.expression(childrenOf(node)[0]);
const name: Rule = (node, lower) => nameOf(lower.text(node), lower.at(node));

export const EXPRESSIONS: Rules<Expression> = {
  identifier: name,
  this: name,
  super: name,
  string: (node, lower) => literal(unescape(lower.text(node).slice(1, -1)), lower.at(node)),
  template_string: template,
  number: (node, lower) => numberLiteral(lower.text(node)),
  true: () => literal(true),
  false: () => literal(false),
  null: () => literal(null),
  undefined: () => literal(undefined),
  regex: (node, lower) => ({
    kind: 'call',
    callee: nameOf('RegExp'),
    args: ['pattern', 'flags'].map((part) => literal(lower.text(field(node, part)))),
    at: lower.at(node),
  }),
  array: (node, lower) => ({ kind: 'list', items: lower.expressions(node) }),
  object: (node, lower) => ({
    kind: 'record',
    entries: childrenOf(node).map((child) => entry(child, lower)),
    at: lower.at(node),
  }),
  spread_element: (node, lower) => ({ kind: 'spread', value: firstChild(node, lower) }),
  parenthesized_expression: firstChild,
  await_expression: firstChild,
  yield_expression: (node, lower) => yielding(firstChild(node, lower), Boolean(childOfType(node, '*')), lower.at(node)),
  as_expression: firstChild,
  satisfies_expression: firstChild,
  non_null_expression: firstChild,
  instantiation_expression: firstChild,
  type_assertion: (node, lower) => lower.expression(childrenOf(node).at(-1)),
  sequence_expression: (node, lower) => operator(',', ...lower.expressions(node)),
  member_expression: (node, lower) => ({
    kind: 'member',
    target: lower.expression(field(node, 'object')),
    key: lower.text(field(node, 'property')),
    at: lower.at(node),
  }),
  subscript_expression: (node, lower) => ({
    kind: 'index',
    target: lower.expression(field(node, 'object')),
    keys: [lower.expression(field(node, 'index'))],
  }),
  call_expression: call,
  new_expression: call,
  arrow_function: lowerFunction,
  function_expression: lowerFunction,
  generator_function: lowerFunction,
  class: lowerClass,
  ternary_expression: (node, lower) => ({
    kind: 'choice',
    test: lower.expression(field(node, 'condition')),
    then: lower.expression(field(node, 'consequence')),
    otherwise: lower.expression(field(node, 'alternative')),
  }),
  binary_expression: (node, lower) =>
    operator(
      lower.text(field(node, 'operator')).replace(/^([=!]=)=$/, '$1'),
      lower.expression(field(node, 'left')),
      lower.expression(field(node, 'right')),
    ),
  unary_expression: (node, lower) => {
    const [symbol, operand] = [lower.text(field(node, 'operator')), lower.expression(field(node, 'argument'))];
    if (symbol !== 'delete') return operator(symbol, operand);
    return operand.kind === 'member' || operand.kind === 'index'
      ? { kind: 'assign', target: operand, value: operator('absent') }
      : UNREADABLE;
  },
  update_expression: (node, lower) =>
    update(lower.expression(field(node, 'argument')), lower.text(field(node, 'operator')).charAt(0), literal(1)),
  assignment_expression: (node, lower) => ({
    kind: 'assign',
    target: lowerPattern(field(node, 'left'), lower),
    value: lower.expression(field(node, 'right')),
  }),
  augmented_assignment_expression: (node, lower) =>
    update(
      lower.expression(field(node, 'left')),
      lower.text(field(node, 'operator')).slice(0, -1),
      lower.expression(field(node, 'right')),
    ),
};

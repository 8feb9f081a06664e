import type { Node } from 'web-tree-sitter';
import { once } from '../../../base/remember.js';
import { asPattern, literal, memberOf, nameOf, numberLiteral, operator, sliceOf, UNREADABLE } from '../build.js';
import { childrenOf, field, fields, type Lowering, type Range, type Rules } from '../lowering.js';
import type { Entry, Expression, FunctionSyntax, Parameter, Statement } from '../syntax.js';
import { withoutBodies } from './outline.js';
import { collectionOf, stringValue, TYPES } from './types.js';

/** Calls that write through a pointer argument, as in `flag.BoolVar(&x, …)`. */
const FILLS_POINTER = /Unmarshal|Decode|Var|Parse|Process|Load|Scan|Bind|Read/;

/** Parses a range without its function bodies, lowers it, and frees the tree. */
export function lowerRange<T>(range: Range, lower: Lowering, read: (root: Node) => T): T {
  const { text } = lower.source;
  // The grammar wants a line ending after each statement, and recovering from its absence is slow.
  const lineEnd = text.indexOf('\n', range[1]);
  const tree = lower.parse([...withoutBodies(text, range), ...(lineEnd < 0 ? [] : [[lineEnd, lineEnd + 1] as Range])]);
  const isDamaged = tree.rootNode.hasError && (lineEnd >= 0 || tree.rootNode.descendantsOfType('ERROR').length > 0);
  if (isDamaged) lower.damage.push({ source: lower.source, start: range[0], end: range[1] });
  const result = read(tree.rootNode);
  tree.delete();
  return result;
}

function parametersOf(list: Node | null, lower: Lowering): Parameter[] {
  return childrenOf(list).flatMap((node) => {
    const names = fields(node, 'name').map((name) => lower.text(name));
    return (names.length > 0 ? names : ['_']).map((name) => ({
      target: nameOf(name),
      type: lower.expression(field(node, 'type')),
      ...(node.type === 'variadic_parameter_declaration' && { collects: 'positional' as const }),
      at: lower.at(node),
    }));
  });
}

/** Named results are variables of the body, and a bare `return` gives them. */
function namedResults(results: Parameter[]): Statement[] {
  return results.map(({ target, type = UNREADABLE }) => ({ kind: 'declare', target, value: { kind: 'zero', type } }));
}

export function lowerFunction(node: Node, lower: Lowering): FunctionSyntax {
  const [block, result] = [field(node, 'body'), field(node, 'result')];
  const range: Range | null = block && [block.startIndex, block.endIndex];
  const [receiver] = parametersOf(field(node, 'receiver'), lower);
  const results = result?.type === 'parameter_list' ? parametersOf(result, lower) : undefined;
  return {
    kind: 'function',
    name: lower.text(field(node, 'name')) || undefined,
    receiver: receiver?.target.kind === 'name' ? { name: receiver.target.name, type: receiver.type } : undefined,
    typeParameters: childrenOf(field(node, 'type_parameters')).flatMap((group) =>
      fields(group, 'name').map((name) => lower.text(name)),
    ),
    parameters: parametersOf(field(node, 'parameters'), lower),
    results: results?.map(({ type }) => type ?? UNREADABLE) ?? (result ? [lower.expression(result)] : []),
    body: once(() => [
      ...namedResults(results ?? []),
      ...(range ? lowerRange(range, lower, (root) => lower.statements(root)) : []),
    ]),
    at: lower.at(node),
  };
}

/** `type` is handed down, since the elements of a slice or map may leave theirs out. */
function composite(body: Node, type: Expression | undefined, whole: Node, lower: Lowering): Expression {
  const collection = collectionOf(type);
  const element = (node: Node | null): Expression => {
    const value = node?.type === 'literal_element' ? childrenOf(node)[0] : node;
    if (value?.type !== 'literal_value') return lower.expression(value);
    return lower.nested<Expression>(value, UNREADABLE, () => composite(value, collection?.element, value, lower));
  };
  const entries = childrenOf(body).map((node): Entry => {
    const at = lower.at(node);
    if (node.type === 'ERROR') return { value: { kind: 'spread', value: UNREADABLE }, at };
    if (node.type !== 'keyed_element') return { value: element(node), at };
    const key = element(field(node, 'key'));
    const isFieldName = !collection && key.kind === 'name';
    return { key: isFieldName ? literal(key.name) : key, value: element(field(node, 'value')), at };
  });
  if (collection && !collection.isMap) return { kind: 'list', items: entries.map(({ value }) => value) };
  return { kind: 'record', type: collection ? undefined : type, entries, at: lower.at(whole) };
}

function emptyValue(type: Expression, node: Node, lower: Lowering): Expression {
  const collection = collectionOf(type);
  if (collection && !collection.isMap) return { kind: 'list', items: [] };
  return { kind: 'record', type: collection ? undefined : type, entries: [], at: lower.at(node) };
}

function call(node: Node, lower: Lowering): Expression {
  const [target, typeArguments] = [lower.expression(field(node, 'function')), field(node, 'type_arguments')];
  const argumentNodes = childrenOf(field(node, 'arguments'));
  const args = argumentNodes.map((argument) => lower.expression(argument));
  if (target.kind === 'name' && (target.name === 'make' || target.name === 'new') && args[0]) {
    const isBasic = args[0].kind === 'literal' || argumentNodes[0]!.type === 'call_expression';
    return isBasic ? args[0] : emptyValue(args[0], node, lower);
  }
  // `append([]byte(nil), data...)` is Go's old way to copy, and encoded JSON has no items to spread.
  const isCopy = target.kind === 'name' && target.name === 'append' && /\(nil\)$/.test(lower.text(argumentNodes[0]));
  if (isCopy && args[1]?.kind === 'spread')
    return { kind: 'call', callee: memberOf(nameOf('slices'), 'Clone'), args: [args[1].value], at: lower.at(node) };
  const callee: Expression = typeArguments ? { kind: 'index', target, keys: lower.expressions(typeArguments) } : target;
  const result: Expression = { kind: 'call', callee, args, at: lower.at(node) };
  const filled = args[argumentNodes.findIndex((argument) => /^&[\w.]+$/.test(lower.text(argument)))];
  if (!filled || target.kind !== 'member' || !FILLS_POINTER.test(target.key)) return result;
  return operator(',', { kind: 'assign', target: asPattern(filled), value: result }, UNREADABLE);
}

function binary(node: Node, lower: Lowering): Expression {
  const [left, right] = [field(node, 'left'), field(node, 'right')];
  // Whether a call failed is never known, and asking would evaluate the call for nothing.
  if (right?.type === 'nil' && /^\w*[eE]rr\d*$/.test(lower.text(left))) return UNREADABLE;
  return operator(lower.text(field(node, 'operator')), lower.expression(left), lower.expression(right));
}

function unary(node: Node, lower: Lowering): Expression {
  const [symbol, operand] = [lower.text(field(node, 'operator')), lower.expression(field(node, 'operand'))];
  return symbol === '&' || symbol === '*' ? operand : operator(symbol, operand);
}

/** The grammar reads `f[A, B](x)` as a conversion. */
function conversion(node: Node, lower: Lowering): Expression {
  const [type, operand] = [field(node, 'type'), lower.expression(field(node, 'operand'))];
  if (type?.type !== 'generic_type') return operand;
  return { kind: 'call', callee: lower.expression(type), args: [operand], at: lower.at(node) };
}

const string: Rules<Expression>[string] = (node, lower) => literal(stringValue(node, lower), lower.at(node));

export const EXPRESSIONS: Rules<Expression> = {
  ...TYPES,
  identifier: (node, lower) => nameOf(lower.text(node), lower.at(node)),
  interpreted_string_literal: string,
  raw_string_literal: string,
  int_literal: (node, lower) => numberLiteral(lower.text(node)),
  float_literal: (node, lower) => numberLiteral(lower.text(node)),
  true: () => literal(true),
  false: () => literal(false),
  nil: () => literal(null),
  parenthesized_expression: (node, lower) => lower.expression(childrenOf(node)[0]),
  type_assertion_expression: (node, lower) => lower.expression(field(node, 'operand')),
  type_conversion_expression: conversion,
  type_instantiation_expression: (node, lower) => {
    const [target = UNREADABLE, ...keys] = lower.expressions(node);
    return { kind: 'index', target, keys };
  },
  selector_expression: (node, lower) => ({
    kind: 'member',
    target: lower.expression(field(node, 'operand')),
    key: lower.text(field(node, 'field')),
    at: lower.at(node),
  }),
  index_expression: (node, lower) => ({
    kind: 'index',
    target: lower.expression(field(node, 'operand')),
    keys: [lower.expression(field(node, 'index'))],
  }),
  slice_expression: (node, lower) => {
    const [start, end] = ['start', 'end'].map((bound) => lower.optional(field(node, bound)));
    return sliceOf(lower.expression(field(node, 'operand')), start, end, lower.at(node));
  },
  variadic_argument: (node, lower) => ({ kind: 'spread', value: lower.expression(childrenOf(node)[0]) }),
  expression_list: (node, lower) => {
    const items = lower.expressions(node);
    return items.length === 1 ? items[0]! : { kind: 'list', items, isTuple: true };
  },
  composite_literal: (node, lower) => {
    const body = field(node, 'body');
    return body ? composite(body, lower.expression(field(node, 'type')), node, lower) : UNREADABLE;
  },
  func_literal: lowerFunction,
  call_expression: call,
  binary_expression: binary,
  unary_expression: unary,
};

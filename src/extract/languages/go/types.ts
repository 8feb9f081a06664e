import type { Node } from 'web-tree-sitter';
import { literal, nameOf, operator, unescape, UNREADABLE } from '../build.js';
import { childrenOf, field, fields, type Lowering, type Rules } from '../lowering.js';
import type { ClassSyntax, Expression, MemberSyntax } from '../syntax.js';

/** Slices and maps are written as Python writes them, so one reader of types serves both. */
const generic = (name: string, ...keys: Expression[]): Expression => ({ kind: 'index', target: nameOf(name), keys });

export function stringValue(node: Node, lower: Lowering): string {
  const text = lower.text(node);
  return text.startsWith('`') ? text.slice(1, -1).replaceAll('\r', '') : unescape(text.slice(1, -1));
}

function structFields(node: Node, lower: Lowering): MemberSyntax[] {
  const [typeNode, tag, names] = [field(node, 'type'), field(node, 'tag'), fields(node, 'name')];
  const common = { type: lower.expression(typeNode), tag: tag ? stringValue(tag, lower) : '', at: lower.at(node) };
  if (names.length > 0) return names.map((name) => ({ ...common, name: lower.text(name) }));
  return [{ ...common, name: lower.text(typeNode).replace(/^\w+\.|\[.*/gs, ''), isEmbedded: true }];
}

function struct(node: Node, lower: Lowering): ClassSyntax {
  const members = childrenOf(childrenOf(node)[0]).flatMap((child) => structFields(child, lower));
  return { kind: 'class', name: '', bases: [], members, at: lower.at(node) };
}

/** The value of the name that a `type` specification declares. */
export function declaredType(spec: Node, lower: Lowering): Expression {
  const [name, type] = [lower.text(field(spec, 'name')), lower.expression(field(spec, 'type'))];
  if (spec.type === 'type_alias') return type;
  if (type.kind === 'class') return { ...type, name };
  return { kind: 'class', name, bases: [], members: [], underlying: type, at: lower.at(spec) };
}

const inner: Rules<Expression>[string] = (node, lower) => lower.expression(childrenOf(node)[0]);
const slice: Rules<Expression>[string] = (node, lower) => generic('[]', lower.expression(field(node, 'element')));

export const TYPES: Rules<Expression> = {
  type_identifier: (node, lower) => nameOf(lower.text(node)),
  qualified_type: (node, lower) => ({
    kind: 'member',
    target: nameOf(lower.text(field(node, 'package'))),
    key: lower.text(field(node, 'name')),
  }),
  generic_type: (node, lower) => ({
    kind: 'index',
    target: lower.expression(field(node, 'type')),
    keys: lower.expressions(field(node, 'type_arguments')),
  }),
  pointer_type: inner,
  parenthesized_type: inner,
  type_elem: inner,
  slice_type: slice,
  array_type: slice,
  implicit_length_array_type: slice,
  map_type: (node, lower) =>
    generic('map', lower.expression(field(node, 'key')), lower.expression(field(node, 'value'))),
  struct_type: struct,
  interface_type: (node) => (childrenOf(node).length === 0 ? nameOf('any') : UNREADABLE),
};

/** The test of a type assertion, for the types whose values the evaluator can tell apart. */
export function hasType(value: Expression, type: Expression): Expression {
  const [collection, name] = [collectionOf(type), type.kind === 'name' ? type.name : ''];
  const scalar =
    name === 'string' ? name : name === 'bool' ? 'boolean' : /^(u?int|float)\d*$/.test(name) ? 'number' : undefined;
  const kind = collection ? (collection.isMap ? 'struct' : 'list') : scalar;
  return kind ? operator('==', operator('kindof', value), literal(kind)) : UNREADABLE;
}

/** Whether a type is written as a slice or a map, and of what. */
export function collectionOf(type: Expression | undefined): { isMap: boolean; element?: Expression } | undefined {
  if (type?.kind !== 'index' || type.target.kind !== 'name') return undefined;
  const { name } = type.target;
  return name === '[]' || name === 'map' ? { isMap: name === 'map', element: type.keys.at(-1) } : undefined;
}

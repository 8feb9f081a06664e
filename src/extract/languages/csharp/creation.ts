// `new`, in all its forms. Some take their type from where they stand.
import type { Node } from 'web-tree-sitter';
import { declare, literal, nameOf, perform, UNREADABLE } from '../build.js';
import { callOf, returning, valueOf } from '../compiled/build.js';
import { childOfType, childrenOf, field, type Lowering } from '../lowering.js';
import type { Entry, Expression } from '../syntax.js';

type Maybe = Node | null | undefined;

export function lowerArguments(list: Maybe, lower: Lowering): { args: Expression[]; named: Entry[] } {
  const all = childrenOf(list).map((node) => ({
    key: field(node, 'name') ? literal(lower.text(field(node, 'name'))) : undefined,
    value: lower.expression(childrenOf(node).at(-1)),
    at: lower.at(node),
  }));
  return { args: all.flatMap(({ key, value }) => (key ? [] : value)), named: all.filter(({ key }) => key) };
}

/** The type of the items of an array or a generic collection. */
const itemTypeOf = (type: Maybe): Maybe =>
  type?.type === 'array_type' ? field(type, 'type') : childrenOf(childOfType(type, 'type_argument_list')).at(-1);

/** `Name = value`, `["name"] = value` or `{ "name", value }`. An item of a list has no key. */
function entry(node: Node, itemType: Maybe, lower: Lowering): Entry {
  const at = lower.at(node);
  if (node.type === 'initializer_expression') {
    const [key, value] = childrenOf(node);
    return { key: lower.expression(key), value: lowerAs(value, itemType, lower), at };
  }
  if (node.type !== 'assignment_expression') return { value: lowerAs(node, itemType, lower), at };
  const left = field(node, 'left')!;
  const isMember = left.type === 'identifier';
  const key = isMember ? literal(lower.text(left)) : (lowerArguments(left, lower).args[0] ?? UNREADABLE);
  return { key, value: lowerAs(field(node, 'right'), isMember ? undefined : itemType, lower), at };
}

const MAP = /^(\w+\.)*(\w*Dictionary|JsonObject|JObject)\b/;

function creation(node: Node, written: Maybe, lower: Lowering): Expression {
  const [at, list] = [lower.at(node), childOfType(node, 'argument_list')];
  const initializer = node.type === 'initializer_expression' ? node : childOfType(node, 'initializer_expression');
  const type = lower.optional(written?.type === 'nullable_type' ? field(written, 'type') : written);
  const { args, named } = lowerArguments(list, lower);
  const made = callOf(type?.kind === 'index' ? type.target : (type ?? UNREADABLE), args, at, named);
  const entries = childrenOf(initializer).map((child) => entry(child, itemTypeOf(written), lower));
  if (entries.length === 0) return written?.type === 'array_type' && initializer ? { kind: 'list', items: [] } : made;
  if (entries.every(({ key }) => !key)) return { kind: 'list', items: entries.map(({ value }) => value) };
  const isMap = MAP.test(lower.text(written));
  if (isMap || args.length + named.length === 0) return { kind: 'record', type: isMap ? undefined : type, entries, at };
  const object = nameOf('<new>');
  const assignments = entries.map(({ key = UNREADABLE, value }) =>
    perform({ kind: 'assign', target: { kind: 'index', target: object, keys: [key] }, value }),
  );
  return valueOf(() => [declare('<new>', made), ...assignments, returning(object)], at);
}

function collection(node: Node, type: Maybe, lower: Lowering): Expression {
  const items = childrenOf(node).map((element): Expression => {
    const [item] = childrenOf(element);
    const value = lowerAs(childrenOf(item)[0], itemTypeOf(type), lower);
    return item?.type === 'spread_element' ? { kind: 'spread', value } : value;
  });
  return { kind: 'list', items };
}

/** An expression where a value of this type is expected. */
export function lowerAs(node: Maybe, expected: Maybe, lower: Lowering): Expression {
  if (!node || !/(object|array)_creation_expression$|^(initializer|collection)_expression$/.test(node.type))
    return lower.expression(node);
  return lower.nested<Expression>(node, UNREADABLE, () => {
    if (node.type === 'anonymous_object_creation_expression') return anonymous(node, lower);
    if (node.type === 'collection_expression') return collection(node, expected, lower);
    return creation(node, field(node, 'type') ?? expected, lower);
  });
}

/** In `new { a = 1, b, c.D }` a member with no `=` is named after its value. */
function anonymous(node: Node, lower: Lowering): Expression {
  const { children } = node;
  const entries = children.flatMap((child, position): Entry[] => {
    if (!child.isNamed || child.isExtra || children[position + 1]?.type === '=') return [];
    const name = children[position - 1]?.type === '=' ? children[position - 2]! : (field(child, 'name') ?? child);
    return [{ key: literal(lower.text(name).replace('@', '')), value: lower.expression(child), at: lower.at(name) }];
  });
  return { kind: 'record', entries, at: lower.at(node) };
}

// Rust's items. A type and its `impl` blocks in one file are one class, and so is an inline module.
import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../../base/group-by.js';
import { once } from '../../../base/remember.js';
import { literal, memberOf, nameOf, UNREADABLE } from '../build.js';
import { callOf, declaration, itemsIn, modifier, returning, rootOf } from '../compiled/build.js';
import { UNEXPANDED } from '../compiled/marks.js';
import { withDamage } from '../compiled/classes.js';
import { childOfType, childrenOf, field, fields, type Lowering } from '../lowering.js';
import type {
  AttributeSyntax,
  ClassSyntax,
  Expression,
  FunctionSyntax,
  MemberSyntax,
  ModuleSyntax,
  Place,
} from '../syntax.js';
import { plainName } from './expressions.js';
import { lowerAttribute } from './macros.js';
import { lowerPath } from './paths.js';
import { lowerBlock, lowerPattern } from './statements.js';

/** The field under which a value of an enum has its name. */
export const VARIANT = '<variant>';

interface Item {
  node: Node;
  attributes: AttributeSyntax[];
}

/** The grammar puts attributes and doc comments before what they belong to. Tests are left out. */
function attributed(parent: Node | null, lower: Lowering): Item[] {
  const items: Item[] = [];
  let attributes: AttributeSyntax[] = [];
  for (const node of parent?.namedChildren.flatMap((child) => (child.isError ? itemsIn(child) : child)) ?? []) {
    if (node.type === 'attribute_item') attributes.push(...lowerAttribute(node, lower));
    else if (field(node, 'outer'))
      attributes.push({ ...modifier('doc', lower.at(node)), args: [literal(lower.text(field(node, 'doc')).trim())] });
    else if (!node.isExtra) {
      if (!attributes.some(({ at }) => at.source.text.startsWith('#[cfg(test)]', at.start)))
        items.push({ node, attributes });
      attributes = [];
    }
  }
  return items;
}

/** An item starts at its first attribute, where its cue is. */
const placeOf = ({ node, attributes }: Item, lower: Lowering): Place => ({
  ...lower.at(node),
  start: Math.min(node.startIndex, ...attributes.map(({ at }) => at.start)),
});

export function lowerFunction(node: Node, attributes: AttributeSyntax[], lower: Lowering): FunctionSyntax {
  const [list, body] = [field(node, 'parameters'), field(node, 'body')];
  const parameters = attributed(list, lower)
    .filter((item) => item.node.type === 'parameter')
    .map((item) => ({
      target: lowerPattern(field(item.node, 'pattern'), lower),
      type: lower.expression(field(item.node, 'type')),
      attributes: item.attributes,
      at: lower.at(item.node),
    }));
  return {
    kind: 'function',
    name: plainName(field(node, 'name'), lower),
    receiver: { name: 'self' },
    typeParameters: childrenOf(field(node, 'type_parameters')).flatMap((type) =>
      type.type === 'type_parameter' ? lower.text(field(type, 'name')) : [],
    ),
    parameters: withDamage(parameters, list, lower),
    results: [lower.expression(field(node, 'return_type'))],
    attributes,
    body: once(() => (body ? lowerBlock(body, true, lower) : [returning(UNREADABLE)])),
    at: lower.at(node),
  };
}

function lowerMember(item: Item, lower: Lowering): MemberSyntax[] {
  const { node, attributes } = item;
  const [name, at] = [plainName(field(node, 'name'), lower), lower.at(node)];
  switch (node.type) {
    case 'function_item':
      return [{ name, value: lowerFunction(node, attributes, lower), at: placeOf(item, lower) }];
    case 'const_item':
    case 'static_item':
      return [{ name, value: lower.expression(field(node, 'value')), at }];
    case 'macro_definition':
    case 'macro_invocation':
    case 'expression_statement':
      return [{ name: `macro at ${at.start}`, value: callOf(nameOf(UNEXPANDED), [], at), at }];
    case 'type_item':
      return [{ name, value: lower.expression(field(node, 'type')), at }];
    case 'field_declaration':
      return [{ name, type: lower.expression(field(node, 'type')), perInstance: true, attributes, at }];
    case 'enum_variant': {
      const value: Expression = {
        kind: 'record',
        type: nameOf('Self'),
        entries: [{ key: literal(VARIANT), value: literal(name), at }],
        at,
      };
      const marks = ['variant', ...(field(node, 'body') ? ['payload'] : [])].map((mark) => modifier(mark, at));
      const [wrapped, ...more] = fields(field(node, 'body') ?? node, 'type');
      const type = more.length > 0 ? undefined : lower.optional(wrapped);
      return [{ name, type, value, attributes: [...attributes, ...marks], at }];
    }
    default:
      return [];
  }
}

function lowerType(name: string, parts: Item[], lower: Lowering): ClassSyntax {
  const own = parts.find(({ node }) => node.type !== 'impl_item');
  const places = parts.map((part) => placeOf(part, lower));
  const at = { ...places[0]!, end: places.at(-1)!.end };
  const wrapped =
    field(own?.node, 'body')?.type === 'ordered_field_declaration_list'
      ? fields(field(own?.node, 'body')!, 'type')
      : [];
  const members = parts.flatMap((part) => {
    const gates = part.attributes.filter((attribute) => attribute.name === 'cfg');
    return attributed(field(part.node, 'body'), lower).flatMap(({ node, attributes }) =>
      lowerMember({ node, attributes: [...attributes, ...gates] }, lower),
    );
  });
  return {
    kind: 'class',
    name,
    bases: [...(own ? [] : [nameOf(name)]), ...parts.flatMap(({ node }) => lower.optional(field(node, 'trait')) ?? [])],
    members,
    underlying: wrapped.length > 1 ? UNREADABLE : lower.optional(wrapped[0]),
    attributes: own ? [...own.attributes, modifier(own.node.type.replace('_item', ''), at)] : [],
    at,
  };
}

export function uses(node: Node | null | undefined, prefix: string[], lower: Lowering): MemberSyntax[] {
  if (!node || node.type === 'use_wildcard') return [];
  const segments = (part: Node | null): string[] => lower.text(part).split('::').filter(Boolean);
  if (node.type.endsWith('use_list')) {
    const inner = [...prefix, ...segments(field(node, 'path'))];
    return lower.nested(node, [], () =>
      childrenOf(field(node, 'list') ?? node).flatMap((item) => uses(item, inner, lower)),
    );
  }
  const [alias, at] = [field(node, 'alias'), lower.at(node)];
  const path = [...prefix, ...segments(alias ? field(node, 'path') : node)];
  return path.length > 1 ? [{ name: lower.text(alias) || path.at(-1)!, value: lowerPath(path, at), at }] : [];
}

const TYPE = /^(struct|enum|trait|impl)_item$/;

function lowerItems(parent: Node | null, lower: Lowering): MemberSyntax[] {
  const items = attributed(parent, lower);
  const typeName = ({ node }: Item): string =>
    /(\w+)\s*(<|$)/.exec(lower.text(field(node, 'name') ?? field(node, 'type')))?.[1] ?? '';
  const types = Array.from(
    groupBy(
      items.filter(({ node }) => TYPE.test(node.type)),
      typeName,
    ),
    ([name, parts]) => {
      const value = lowerType(name, parts, lower);
      // The methods of a type from another file must not hide its name.
      return {
        name: parts.every(({ node }) => node.type === 'impl_item') ? `impl ${name}` : name,
        value,
        at: value.at,
      };
    },
  );
  const others = items.flatMap((item): MemberSyntax[] => {
    const { node, attributes } = item;
    if (node.type === 'use_declaration') return uses(field(node, 'argument'), [], lower);
    if (node.type !== 'mod_item' || !childOfType(node, 'declaration_list')) return lowerMember(item, lower);
    const [name, at] = [lower.text(field(node, 'name')), lower.at(node)];
    const members = lower.nested(node, [], () => lowerItems(field(node, 'body'), lower));
    return [
      {
        name,
        value: { kind: 'class', name, bases: [], members, attributes: [...attributes, modifier('mod', at)], at },
        at,
      },
    ];
  });
  return [...others, ...types];
}

export function lowerModule(lower: Lowering): ModuleSyntax {
  const items = lowerItems(rootOf(lower), lower);
  // Other files find the items of an inline module by their file, so they stand at its top as well.
  const inner = items.flatMap(({ name, value, at }) =>
    value?.kind === 'class' && value.attributes?.some((attribute) => attribute.name === 'mod')
      ? value.members.map((member) => ({
          name: member.name,
          value: memberOf(nameOf(name), member.name),
          at: { ...at, end: at.start },
        }))
      : [],
  );
  const declarations = [...inner, ...items].map(({ name, value = UNREADABLE, at }) =>
    declaration(name, () => value, at),
  );
  return { statements: [], declarations, reexports: [] };
}

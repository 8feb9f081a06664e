import type { Node } from 'web-tree-sitter';
import { memberOf, nameOf, perform, UNREADABLE } from '../build.js';
import { callOf, declaration, itemsIn, modifier, numbered, pathTo, returning, rootOf } from '../compiled/build.js';
import { classOf, method, primaryConstructor, propertiesFrom, THIS, withDamage } from '../compiled/classes.js';
import { childOfType, childrenOf, field, type Lowering } from '../lowering.js';
import { CONSTRUCTOR } from '../syntax.js';
import type { AttributeSyntax, Expression, MemberSyntax, ModuleSyntax, Parameter, Statement } from '../syntax.js';
import { lowerArguments } from './expressions.js';
import { lowerBlock } from './statements.js';

type Maybe = Node | null | undefined;

function attributesIn(modifiers: Maybe, lower: Lowering): AttributeSyntax[] {
  return childrenOf(modifiers).map((node) => {
    if (node.type !== 'annotation') return modifier(lower.text(node), lower.at(node));
    const call = childOfType(node, 'constructor_invocation');
    const name = lower
      .text(childOfType(call ?? node, 'user_type'))
      .split('.')
      .at(-1)!;
    return { name, ...lowerArguments(childOfType(call, 'value_arguments'), lower), at: lower.at(node) };
  });
}

const attributesOf = (node: Node, lower: Lowering): AttributeSyntax[] =>
  attributesIn(childOfType(node, 'modifiers'), lower);

const typeIn = (node: Maybe, lower: Lowering): Expression | undefined =>
  lower.optional(childrenOf(node).findLast(({ type }) => /^(user|nullable)_type$/.test(type)));

/** What follows the `=` that comes right after a node. */
function valueAfter(node: Maybe): Node | undefined {
  let value = node?.nextSibling?.type === '=' ? node.nextSibling.nextNamedSibling : undefined;
  while (value?.isExtra) value = value.nextNamedSibling;
  return value ?? undefined;
}

/** The grammar puts the modifiers and default of a function's parameter beside it, and those of a class's within it. */
function lowerParameters(list: Maybe, lower: Lowering): Parameter[] {
  const nodes = childrenOf(list);
  const parameters = nodes.flatMap((node, position): Parameter[] => {
    if (node.type !== 'parameter' && node.type !== 'class_parameter') return [];
    const before = nodes[position - 1]?.type === 'parameter_modifiers' ? nodes[position - 1] : undefined;
    const attributes = attributesIn(before ?? childOfType(node, 'modifiers'), lower);
    const fallback = lower.optional(valueAfter(childOfType(node, '=')?.previousSibling ?? node));
    const target = nameOf(lower.text(childOfType(node, 'identifier')).replaceAll('`', ''));
    const collects = attributes.some(({ name }) => name === 'vararg') ? 'positional' : undefined;
    return [{ target, type: typeIn(node, lower), fallback, collects, attributes, at: lower.at(node) }];
  });
  return withDamage(parameters, list, lower);
}

function lowerBody(body: Maybe, lower: Lowering): Statement[] {
  const [content] = childrenOf(body);
  return content ? lowerBlock(content, content.type !== 'block', lower) : [returning(UNREADABLE)];
}

export function lowerFunction(node: Node, lower: Lowering): MemberSyntax {
  const parameters = lowerParameters(childOfType(node, 'function_value_parameters'), lower);
  const at = lower.at(node);
  const attributes = [...attributesOf(node, lower), ...(childOfType(node, '.') ? [modifier('extension', at)] : [])];
  const body = (): Statement[] => lowerBody(childOfType(node, 'function_body'), lower);
  return method(lower.text(field(node, 'name')), { parameters, attributes, at }, body);
}

export const initializerOf = (property: Node): Node | undefined =>
  valueAfter(childOfType(property, '=')?.previousSibling) ?? childrenOf(childOfType(property, 'property_delegate'))[0];

function lowerProperty(node: Node, isStatic: boolean, lower: Lowering): MemberSyntax {
  const [variable, at] = [childOfType(node, 'variable_declaration'), lower.at(node)];
  const [name, getter] = [
    lower.text(childrenOf(variable)[0]),
    childOfType(childOfType(node, 'getter'), 'function_body'),
  ];
  if (getter) return method(name, { parameters: [], isGetter: true, at }, () => lowerBody(getter, lower));
  const [value, attributes] = [lower.optional(initializerOf(node)), attributesOf(node, lower)];
  return { name, type: typeIn(variable, lower), value, perInstance: !isStatic, attributes, at };
}

function callTo(callee: Expression, holder: Maybe, lower: Lowering): Expression {
  const { args, named } = lowerArguments(childOfType(holder, 'value_arguments'), lower);
  return holder ? callOf(callee, args, lower.at(holder), named) : UNREADABLE;
}

const bodyOf = (node: Node): Node[] => itemsIn(childOfType(node, 'class_body') ?? childOfType(node, 'enum_class_body'));

function lowerMember(node: Node, owner: string, isStatic: boolean, lower: Lowering): MemberSyntax[] {
  const at = lower.at(node);
  switch (node.type) {
    case 'function_declaration':
      return [lowerFunction(node, lower)];
    case 'property_declaration':
      return [lowerProperty(node, isStatic, lower)];
    case 'class_declaration':
    case 'object_declaration':
      return [{ name: lower.text(field(node, 'name')), value: lowerClass(node, lower), at }];
    case 'companion_object':
      return bodyOf(node).flatMap((member) => lowerMember(member, owner, true, lower));
    case 'secondary_constructor': {
      const parameters = lowerParameters(childOfType(node, 'function_value_parameters'), lower);
      const chained = callTo(memberOf(THIS, CONSTRUCTOR), childOfType(node, 'constructor_delegation_call'), lower);
      return [method(CONSTRUCTOR, { parameters, at }, () => [perform(chained)])];
    }
    case 'enum_entry': {
      const attributes = [...attributesOf(node, lower), modifier('variant', at)];
      return [
        {
          name: lower.text(childOfType(node, 'identifier')),
          value: callTo(nameOf(owner), node, lower),
          attributes,
          at,
        },
      ];
    }
    default:
      return [];
  }
}

/** A class, or the one instance of an `object`. */
export function lowerClass(node: Node, lower: Lowering): Expression {
  const [name, at, body] = [lower.text(field(node, 'name')), lower.at(node), bodyOf(node)];
  const heading = childOfType(childOfType(node, 'primary_constructor'), 'class_parameters');
  const bases = childrenOf(childOfType(node, 'delegation_specifiers')).flatMap(childrenOf);
  const baseCall = bases.find(({ type }) => type === 'constructor_invocation');
  const parameters = lowerParameters(heading, lower);
  const setUp = (): Statement[] => [
    perform(callTo(nameOf('super'), baseCall, lower)),
    ...body.flatMap((item) => (item.type === 'anonymous_initializer' ? lowerBlock(item.lastChild, false, lower) : [])),
  ];
  const type = classOf({
    name,
    bases: [...new Set([baseCall ?? [], bases].flat())].map((base) =>
      lower.expression(childOfType(base, 'user_type') ?? base),
    ),
    members: [
      ...propertiesFrom(parameters),
      primaryConstructor(parameters, setUp, at),
      ...lower.nested(node, [], () => body.flatMap((member) => lowerMember(member, name, false, lower))),
    ],
    attributes: [...attributesOf(node, lower), ...(childOfType(node, 'interface') ? [modifier('interface', at)] : [])],
    at,
  });
  return node.type === 'class_declaration' ? type : callOf(type, [], at);
}

export function lowerModule(lower: Lowering): ModuleSyntax {
  const nodes = itemsIn(rootOf(lower));
  const imports = nodes
    .filter((node) => node.type === 'import' && !lower.text(node).includes('*'))
    .map((node) => {
      const [path = '', alias] = childrenOf(node).map((child) => lower.text(child));
      const [segments, at] = [path.split('.'), lower.at(node)];
      return declaration(alias ?? segments.at(-1)!, () => pathTo(segments, at), at);
    });
  const members = nodes.flatMap((node) => lowerMember(node, '', true, lower));
  const declared = numbered(members, ({ value }) => value?.kind === 'function').map(
    ({ name, value = UNREADABLE, at }) =>
      declaration(name, () => (value.kind === 'function' && value.isGetter ? callOf(value, [], at) : value), at),
  );
  return { statements: [], declarations: [...imports, ...declared], reexports: [] };
}

import type { Node } from 'web-tree-sitter';
import { literal, nameOf, UNREADABLE } from '../build.js';
import { callOf, declaration, generic, itemsIn, modifier, pathTo, returning, rootOf } from '../compiled/build.js';
import { classOf, method, primaryConstructor, propertiesFrom, withDamage } from '../compiled/classes.js';
import { STATIC_IMPORTS } from '../compiled/scopes.js';
import { childOfType, childrenOf, field, fields, type Lowering } from '../lowering.js';
import { CONSTRUCTOR } from '../syntax.js';
import type { AttributeSyntax, ClassSyntax, MemberSyntax, ModuleSyntax, Parameter, Statement } from '../syntax.js';

const TYPE = /^(class|interface|enum|record)_declaration$/;

export function lowerAnnotation(node: Node, lower: Lowering): AttributeSyntax {
  const items = childrenOf(field(node, 'arguments'));
  const isPair = ({ type }: Node): boolean => type === 'element_value_pair';
  return {
    name: lower.text(field(node, 'name')).split('.').at(-1)!,
    args: items.filter((item) => !isPair(item)).map((item) => lower.expression(item)),
    named: items.filter(isPair).map((pair) => ({
      key: literal(lower.text(field(pair, 'key'))),
      value: lower.expression(field(pair, 'value')),
      at: lower.at(pair),
    })),
    at: lower.at(node),
  };
}

const attributesOf = (node: Node, lower: Lowering): AttributeSyntax[] =>
  (childOfType(node, 'modifiers')?.children ?? []).map((child) =>
    child.type.endsWith('annotation') ? lowerAnnotation(child, lower) : modifier(child.type, lower.at(child)),
  );

function parameter(node: Node, lower: Lowering): Parameter {
  const isRest = node.type === 'spread_parameter';
  const name = field(isRest ? childOfType(node, 'variable_declarator') : node, 'name') ?? node;
  const type = lower.expression(field(node, 'type') ?? childrenOf(node).at(-2));
  return {
    target: nameOf(lower.text(name)),
    type: isRest || field(node, 'dimensions') ? generic('[]', [type]) : type,
    ...(isRest && { collects: 'positional' }),
    attributes: attributesOf(node, lower),
    at: lower.at(node),
  };
}

export function lowerParameters(list: Node | null, lower: Lowering): Parameter[] {
  const nodes = list?.type === 'identifier' ? [list] : childrenOf(list).filter((node) => !node.isError);
  const parameters = nodes.map((node) => parameter(node, lower));
  return withDamage(parameters, list, lower);
}

function lowerFields(node: Node, lower: Lowering): MemberSyntax[] {
  const attributes = attributesOf(node, lower);
  return fields(node, 'declarator').map((declarator) => ({
    name: lower.text(field(declarator, 'name')),
    type: lower.expression(field(node, 'type')),
    value: lower.optional(field(declarator, 'value')) ?? UNREADABLE,
    perInstance: node.type === 'field_declaration' && !attributes.some(({ name }) => name === 'static'),
    attributes,
    at: lower.at(node),
  }));
}

function lowerMember(node: Node, owner: string, lower: Lowering): MemberSyntax[] {
  const [name, at] = [lower.text(field(node, 'name')), lower.at(node)];
  switch (node.type) {
    case 'method_declaration':
    case 'constructor_declaration': {
      const [body, parameters] = [field(node, 'body'), lowerParameters(field(node, 'parameters'), lower)];
      const results = [lower.expression(field(node, 'type'))];
      const signature = { parameters, results, attributes: attributesOf(node, lower), at };
      const statements = (): Statement[] => (body ? lower.statements(body) : [returning(UNREADABLE)]);
      return [method(node.type === 'method_declaration' ? name : CONSTRUCTOR, signature, statements)];
    }
    case 'field_declaration':
    case 'constant_declaration':
      return lowerFields(node, lower);
    case 'static_initializer':
      return [method('static', { parameters: [], at }, () => lower.statements(node))];
    case 'enum_constant': {
      const value = callOf(nameOf(owner), lower.expressions(field(node, 'arguments')), at);
      return [{ name, value, attributes: [...attributesOf(node, lower), modifier('variant', at)], at }];
    }
    case 'enum_body_declarations':
      return lowerMembers(node, owner, lower);
    default:
      return TYPE.test(node.type) ? [{ name, value: lowerClass(node, lower), at }] : [];
  }
}

export const lowerMembers = (body: Node | null, owner: string, lower: Lowering): MemberSyntax[] =>
  body ? lower.nested(body, [], () => itemsIn(body).flatMap((node) => lowerMember(node, owner, lower))) : [];

function lowerClass(node: Node, lower: Lowering, imports: AttributeSyntax[] = []): ClassSyntax {
  const [name, at, heading] = [lower.text(field(node, 'name')), lower.at(node), field(node, 'parameters')];
  const interfaces = childOfType(field(node, 'interfaces') ?? childOfType(node, 'extends_interfaces'), 'type_list');
  const components = lowerParameters(heading, lower);
  return classOf({
    name,
    bases: [...lower.expressions(field(node, 'superclass')), ...lower.expressions(interfaces)],
    members: [
      ...(heading ? [...propertiesFrom(components), primaryConstructor(components, () => [], lower.at(heading))] : []),
      ...lowerMembers(field(node, 'body'), name, lower),
    ],
    attributes: [...attributesOf(node, lower), modifier(TYPE.exec(node.type)![1]!, at), ...imports],
    at,
  });
}

export function lowerModule(lower: Lowering): ModuleSyntax {
  const root = rootOf(lower);
  const nodes = itemsIn(root);
  const imports = nodes
    .filter(({ type }) => type === 'import_declaration')
    .map((node) => ({ node, path: lower.text(childrenOf(node)[0]).split('.'), at: lower.at(node) }));
  const single = imports.filter(({ node }) => !childOfType(node, 'asterisk'));
  const whole = imports.filter((item) => !single.includes(item) && /^[A-Z]/.test(item.path.at(-1)!));
  const lenders = { ...modifier(STATIC_IMPORTS, lower.at(root)), args: whole.map(({ path, at }) => pathTo(path, at)) };
  const types = nodes.filter(({ type }) => TYPE.test(type));
  return {
    statements: [],
    declarations: [
      ...single.map(({ path, at }) => declaration(path.at(-1)!, () => pathTo(path, at), at)),
      ...types.map((node) =>
        declaration(lower.text(field(node, 'name')), () => lowerClass(node, lower, [lenders]), lower.at(node)),
      ),
    ],
    reexports: [],
  };
}

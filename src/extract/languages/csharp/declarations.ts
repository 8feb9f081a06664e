import type { Node } from 'web-tree-sitter';
import { literal, memberOf, nameOf, perform, UNREADABLE } from '../build.js';
import { callOf, declaration, itemsIn, lambda, modifier, returning, rootOf } from '../compiled/build.js';
import { classOf, method, primaryConstructor, propertiesFrom, THIS, withDamage } from '../compiled/classes.js';
import { STATIC_IMPORTS } from '../compiled/scopes.js';
import { childOfType, childrenOf, field, type Lowering } from '../lowering.js';
import { CONSTRUCTOR } from '../syntax.js';
import type { AttributeSyntax, ClassSyntax, MemberSyntax, ModuleSyntax, Parameter, Statement } from '../syntax.js';
import { lowerArguments, lowerAs } from './creation.js';

const TYPE = /^(class|interface|enum|record|struct)_declaration$/;

/** The declarations in a file or a class, out of their namespaces and `#if`s. */
function declarationsIn(parent: Node | null, lower: Lowering): Node[] {
  return itemsIn(parent).flatMap((node) => {
    const inner =
      node.type === 'namespace_declaration' ? field(node, 'body') : /^preproc_(if|el)/.test(node.type) && node;
    return inner ? lower.nested(node, [], () => declarationsIn(inner, lower)) : node;
  });
}

/** The compiler's generator takes the descriptions of a partial method from its doc comment. */
function docOf(node: Node, lower: Lowering): string {
  const lines: string[] = [];
  for (let before = node.previousSibling; before?.type === 'comment'; before = before.previousSibling)
    lines.unshift(lower.text(before).replace(/^\/+/, '').trim());
  return lines.join('\n');
}

function attributesOf(node: Node, lower: Lowering): AttributeSyntax[] {
  const lists = node.namedChildren.filter(
    (child) => child.type === 'attribute_list' && !lower.text(child).startsWith('[return'),
  );
  const attributes = lists.flatMap(childrenOf).filter(({ type }) => type === 'attribute');
  return [
    ...attributes.map((attribute) => ({
      name: lower.text(field(attribute, 'name')).replace(/^[\w.:]*[.:]|(Attribute)?(<.*)?$/g, ''),
      ...lowerArguments(childOfType(attribute, 'attribute_argument_list'), lower),
      at: lower.at(attribute),
    })),
    ...node.namedChildren.flatMap((child) =>
      child.type === 'modifier' ? modifier(lower.text(child), lower.at(child)) : [],
    ),
    ...(node.parent?.type.startsWith('preproc_') ? [modifier('cfg', lower.at(node))] : []),
  ];
}

/** What follows the `=` of a declarator or a parameter. */
export const initializerOf = (node: Node): Node | undefined =>
  childOfType(node, '=') ? childrenOf(node).at(-1) : undefined;

export function lowerParameters(list: Node | null | undefined, lower: Lowering): Parameter[] {
  if (!list) return [];
  if (list.type === 'implicit_parameter') return [{ target: nameOf(lower.text(list)), at: lower.at(list) }];
  const parameter = (node: Node): Parameter => ({
    target: nameOf(lower.text(field(node, 'name')).replace('@', '')),
    type: lower.optional(field(node, 'type')),
    fallback: lower.optional(initializerOf(node)),
    attributes: attributesOf(node, lower),
    at: lower.at(node),
  });
  const parameters = childrenOf(list).flatMap((node) => (node.type === 'parameter' ? parameter(node) : []));
  // The grammar gives the parts of a `params` parameter to the list itself.
  if (field(list, 'name')) parameters.push({ ...parameter(list), collects: 'positional' });
  return withDamage(parameters, list, lower);
}

export function lowerBody(body: Node | null | undefined, result: Node | null, lower: Lowering): Statement[] {
  if (body?.type === 'block') return lower.statements(body);
  return [returning(lowerAs(body?.type === 'arrow_expression_clause' ? childrenOf(body)[0] : body, result, lower))];
}

function chainedCall(list: Node | undefined, isOwn: boolean, lower: Lowering): Statement[] {
  if (!list) return [];
  const { args, named } = lowerArguments(list, lower);
  return [perform(callOf(isOwn ? memberOf(THIS, CONSTRUCTOR) : nameOf('super'), args, lower.at(list), named))];
}

function lowerMethod(node: Node, lower: Lowering): MemberSyntax {
  const [result, chained] = [field(node, 'returns'), childOfType(node, 'constructor_initializer')];
  const [attributes, at] = [attributesOf(node, lower), lower.at(node)];
  if (attributes.some(({ name }) => name === 'partial'))
    attributes.push({ ...modifier('doc', at), args: [literal(docOf(node, lower))] });
  const parameters = lowerParameters(field(node, 'parameters'), lower);
  const name = node.type === 'constructor_declaration' ? CONSTRUCTOR : lower.text(field(node, 'name'));
  return method(name, { parameters, results: [lower.expression(result)], attributes, at }, () => [
    ...chainedCall(childOfType(chained, 'argument_list'), Boolean(childOfType(chained, 'this')), lower),
    ...lowerBody(field(node, 'body'), result, lower),
  ]);
}

const has = (attributes: AttributeSyntax[], pattern: RegExp): boolean =>
  attributes.some(({ name }) => pattern.test(name));

function lowerProperty(node: Node, isOfInterface: boolean, lower: Lowering): MemberSyntax {
  const [name, type, value] = [lower.text(field(node, 'name')), field(node, 'type'), field(node, 'value')];
  const [attributes, at] = [attributesOf(node, lower), lower.at(node)];
  const accessors = childrenOf(field(node, 'accessors'));
  const getter =
    value?.type === 'arrow_expression_clause' ? value : accessors.length === 1 && field(accessors[0], 'body');
  if (getter) return method(name, { parameters: [], isGetter: true, at }, () => lowerBody(getter, type, lower));
  // An abstract property has no field, which would hide the getter of a subclass.
  const isAbstract = isOfInterface || has(attributes, /^abstract$/);
  return {
    name,
    type: lower.expression(type),
    value: isAbstract ? undefined : lowerAs(value, type, lower),
    perInstance: !has(attributes, /^static$/),
    attributes: [...attributes, modifier('property', at)],
    at,
  };
}

function lowerMember(node: Node, isOfInterface: boolean, lower: Lowering): MemberSyntax[] {
  const [name, at] = [lower.text(field(node, 'name')), lower.at(node)];
  if (TYPE.test(node.type)) return [{ name, value: lowerClass(node, lower), at }];
  if (/^(method|constructor)_declaration$/.test(node.type)) return [lowerMethod(node, lower)];
  if (node.type === 'property_declaration') return [lowerProperty(node, isOfInterface, lower)];
  const [attributes, variables] = [attributesOf(node, lower), childOfType(node, 'variable_declaration')];
  if (node.type === 'enum_member_declaration')
    return [{ name, value: literal(name), attributes: [...attributes, modifier('variant', at)], at }];
  return childrenOf(variables)
    .filter(({ type }) => type === 'variable_declarator')
    .map((declarator) => ({
      name: lower.text(field(declarator, 'name')),
      value: lowerAs(initializerOf(declarator), field(variables, 'type'), lower),
      perInstance: !has(attributes, /^(static|const)$/),
      at,
    }));
}

function lowerClass(node: Node, lower: Lowering, imports: AttributeSyntax[] = []): ClassSyntax {
  const [form, at] = [TYPE.exec(node.type)![1]!, lower.at(node)];
  const [heading, bases] = [childOfType(node, 'parameter_list'), childOfType(node, 'base_list')];
  const parameters = lowerParameters(heading, lower);
  const toBase = (): Statement[] => chainedCall(bases?.descendantsOfType('argument_list')[0], false, lower);
  const body = (): MemberSyntax[] =>
    declarationsIn(field(node, 'body'), lower).flatMap((member) => lowerMember(member, form === 'interface', lower));
  return classOf({
    name: lower.text(field(node, 'name')),
    bases: lower.expressions(bases).filter((base) => base !== UNREADABLE),
    members: [
      ...(form === 'record' ? propertiesFrom(parameters) : []),
      ...(heading ? [primaryConstructor(parameters, toBase, lower.at(heading))] : []),
      ...lower.nested(node, [], body),
    ],
    attributes: [...attributesOf(node, lower), modifier(form, at), ...imports],
    at,
  });
}

export function lowerModule(lower: Lowering): ModuleSyntax {
  const root = rootOf(lower);
  const [nodes, at] = [declarationsIn(root, lower), lower.at(root)];
  const usings = nodes.filter((node) => node.type === 'using_directive' && childOfType(node, 'static'));
  const lenders = {
    ...modifier(STATIC_IMPORTS, at),
    args: usings.map((node) => lower.expression(node.lastNamedChild)),
  };
  const program = nodes.filter(({ type }) => type === 'global_statement');
  const main = lambda([], () => program.flatMap((node) => lower.statements(node)), at);
  const types = nodes.filter(({ type }) => TYPE.test(type));
  return {
    statements: [],
    declarations: [
      ...types.map((node) =>
        declaration(lower.text(field(node, 'name')), () => lowerClass(node, lower, [lenders]), lower.at(node)),
      ),
      ...(program.length > 0 ? [declaration('<main>', () => main, at)] : []),
    ],
    reexports: [],
  };
}

import type { Node } from 'web-tree-sitter';
import { dedent } from '../../evaluate/library/texts.js';
import { declare, literal, memberOf, nameOf, perform, unescape } from '../build.js';
import * as shared from '../compiled/build.js';
import { callOf, generic, lambda, pathTo, perhaps, returning } from '../compiled/build.js';
import { classOf, THIS } from '../compiled/classes.js';
import { childOfType, childrenOf, field, fields, type Lowering, type Rules } from '../lowering.js';
import { CONSTRUCTOR, type Expression, type Statement } from '../syntax.js';
import { lowerAnnotation, lowerMembers, lowerParameters } from './declarations.js';

function text(node: Node, lower: Lowering): Expression {
  const written = lower.text(node).replaceAll('\r\n', '\n');
  const content = written.startsWith('"""') ? dedent(written.slice(3, -3)).replace(/^.*\n/, '') : written.slice(1, -1);
  return literal(unescape(content), lower.at(node));
}

function invocation(node: Node, lower: Lowering): Expression {
  const [object, name] = [field(node, 'object'), lower.text(field(node, 'name'))];
  const callee = object ? memberOf(lower.expression(object), name) : nameOf(name);
  return callOf(callee, lower.expressions(field(node, 'arguments')), lower.at(node));
}

function creation(node: Node, lower: Lowering): Expression {
  const [written, body, at] = [field(node, 'type'), childOfType(node, 'class_body'), lower.at(node)];
  const base = lower.expression(written?.type === 'generic_type' ? written.firstNamedChild : written);
  const type = body ? classOf({ name: '', bases: [base], members: lowerMembers(body, '', lower), at }) : base;
  return callOf(type, lower.expressions(field(node, 'arguments')), at);
}

const items = (node: Node, lower: Lowering): Expression => ({ kind: 'list', items: lower.expressions(node) });

/** An annotation within another is an object. */
const annotation = (node: Node, lower: Lowering): Expression => ({
  kind: 'record',
  entries: lowerAnnotation(node, lower).named,
  at: lower.at(node),
});

export const EXPRESSIONS: Rules<Expression> = {
  identifier: shared.identifier,
  this: shared.identifier,
  super: shared.identifier,
  string_literal: text,
  character_literal: text,
  decimal_integer_literal: shared.number,
  decimal_floating_point_literal: shared.number,
  true: () => literal(true),
  false: () => literal(false),
  null_literal: () => literal(null),
  parenthesized_expression: shared.firstChild,
  class_literal: shared.firstChild,
  cast_expression: shared.childAt('value'),
  binary_expression: shared.binary,
  unary_expression: shared.prefixed,
  assignment_expression: shared.assignment,
  ternary_expression: shared.ternary,
  field_access: (node, lower) => ({
    kind: 'member',
    target: lower.expression(field(node, 'object')),
    key: lower.text(field(node, 'field')),
    at: lower.at(node),
  }),
  method_reference: (node, lower) => memberOf(shared.firstChild(node, lower), lower.text(node.lastChild)),
  method_invocation: invocation,
  object_creation_expression: creation,
  array_creation_expression: shared.childAt('value'),
  array_initializer: items,
  element_value_array_initializer: items,
  annotation,
  marker_annotation: annotation,
  lambda_expression: (node, lower) => {
    const body = field(node, 'body');
    const statements = (): Statement[] =>
      body?.type === 'block' ? lower.statements(body) : [returning(lower.expression(body))];
    return lambda(lowerParameters(field(node, 'parameters'), lower), statements, lower.at(node));
  },

  type_identifier: shared.identifier,
  integral_type: shared.identifier,
  floating_point_type: shared.identifier,
  boolean_type: shared.identifier,
  scoped_type_identifier: (node, lower) => pathTo(lower.text(node).split('.'), lower.at(node)),
  generic_type: (node, lower) =>
    generic(shared.firstChild(node, lower), lower.expressions(childOfType(node, 'type_arguments'))),
  array_type: (node, lower) => generic('[]', [lower.expression(field(node, 'element'))]),
  annotated_type: (node, lower) => lower.expression(node.lastNamedChild),
  wildcard: (node, lower) => (node.lastNamedChild ? lower.expression(node.lastNamedChild) : nameOf('Object')),
};

const variable = (node: Node, lower: Lowering): Statement =>
  declare(lower.text(field(node, 'name')), lower.expression(field(node, 'value')));

export const STATEMENTS: Rules<Statement | Statement[]> = {
  ...shared.COMMON_STATEMENTS,
  try_with_resources_statement: (node, lower) => [
    ...childrenOf(field(node, 'resources')).map((item) => variable(item, lower)),
    ...lower.statement(field(node, 'body')),
  ],
  local_variable_declaration: (node, lower) => fields(node, 'declarator').map((item) => variable(item, lower)),
  explicit_constructor_invocation: (node, lower) => {
    const callee = field(node, 'constructor')?.type === 'this' ? memberOf(THIS, CONSTRUCTOR) : nameOf('super');
    return perform(callOf(callee, lower.expressions(field(node, 'arguments')), lower.at(node)));
  },
  enhanced_for_statement: shared.forEach('name', 'value'),
  switch_expression: (node, lower) => perhaps(childrenOf(field(node, 'body')).map((arm) => lower.statements(arm))),
};

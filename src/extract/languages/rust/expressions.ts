import type { Node } from 'web-tree-sitter';
import { literal, memberOf, nameOf, unescape, UNREADABLE } from '../build.js';
import * as shared from '../compiled/build.js';
import { callOf, generic, lambda, valueOf } from '../compiled/build.js';
import { childrenOf, field, type Lowering, type Rules } from '../lowering.js';
import type { Entry, Expression } from '../syntax.js';
import { lowerMacro } from './macros.js';
import { lowerPath } from './paths.js';
import { lowerBlock, lowerPattern } from './statements.js';

/** These change only who owns a value, or what wraps it. */
const SAME_METHOD =
  /^(into|to_(string|owned|vec)|into_owned|clone|cloned|copied|unwrap(_or_default)?|expect|ok|as_(ref|mut|object|object_mut|array|array_mut|slice)|(into_)?iter(_mut)?|collect)$/;
const SAME_FUNCTION =
  /(^|::)(Some|Ok|(Arc|Rc|Box)::(new|from|pin)|String::from|Cow::(Borrowed|Owned|from)|Value::(Object|Array|String|Bool)|ready)$/;

export const plainName = (node: Node | null | undefined, lower: Lowering): string =>
  lower.text(node).replace(/^r#/, '');

function text(node: Node, lower: Lowering): Expression {
  const written = lower.text(node).replaceAll('\r\n', '\n');
  const content = written.slice(written.indexOf('"') + 1, written.lastIndexOf('"'));
  const isRaw = node.type === 'raw_string_literal';
  return literal(isRaw ? content : unescape(content.replace(/(?<!\\)\\\n\s*/g, '')), lower.at(node));
}

const path = (node: Node, lower: Lowering): Expression =>
  lowerPath(
    lower
      .text(node)
      .replace(/(::)?<.*>|\s|^::/gs, '')
      .split('::'),
    lower.at(node),
  );

/** What `collect` makes is told by its own type argument, or by the variable or wrapper that takes it. */
function isMapWanted(call: Node, lower: Lowering): boolean {
  const stated = field(field(call, 'function'), 'type_arguments') ?? field(call.parent, 'type');
  return /^[<\w:]*(Map|JsonObject)\b|Value::Object$/.test(lower.text(stated ?? field(call.parent?.parent, 'function')));
}

function call(node: Node, lower: Lowering): Expression {
  const written = field(node, 'function');
  const callee = written?.type === 'generic_function' ? field(written, 'function') : written;
  const args = items(field(node, 'arguments'), lower);
  if (callee?.type === 'field_expression') {
    // rmcp's `with_input_schema::<T>()` sets a field to what stands for the schema of T.
    if (callee !== written && /^with_\w+_schema$/.test(lower.text(field(callee, 'field'))))
      return callOf(lower.expression(callee), items(field(written, 'type_arguments'), lower), lower.at(node));
    if (lower.text(field(callee, 'field')) === 'collect' && isMapWanted(node, lower))
      return callOf(memberOf(nameOf('Map'), 'from_iter'), [lower.expression(field(callee, 'value'))], lower.at(node));
    if (SAME_METHOD.test(lower.text(field(callee, 'field')))) return lower.expression(field(callee, 'value'));
  } else if (callee?.type.endsWith('identifier')) {
    if (SAME_FUNCTION.test(lower.text(callee))) return args[0] ?? UNREADABLE;
    if (/\b(Lazy|LazyLock)::new$/.test(lower.text(callee))) return callOf(args[0] ?? UNREADABLE, [], lower.at(node));
  }
  return callOf(lower.expression(written), args, lower.at(node));
}

const items = (parent: Node | null, lower: Lowering): Expression[] =>
  childrenOf(parent).flatMap((node) =>
    node.type === 'attribute_item' || node.type === 'lifetime' ? [] : lower.expression(node),
  );

function struct(node: Node, lower: Lowering): Expression {
  const entries = childrenOf(field(node, 'body')).flatMap((item): Entry[] => {
    const [at, value] = [lower.at(item), lower.expression(field(item, 'value') ?? item.lastNamedChild)];
    if (item.type !== 'base_field_initializer')
      return [{ key: literal(plainName(field(item, 'field') ?? item.lastNamedChild, lower)), value, at }];
    return lower.text(item).endsWith('default()') ? [] : [{ value: { kind: 'spread', value }, at }];
  });
  return { kind: 'record', type: lower.expression(field(node, 'name')), entries, at: lower.at(node) };
}

function closure(node: Node, lower: Lowering): Expression {
  const parameters = childrenOf(field(node, 'parameters')).map((item) => ({
    target: lowerPattern(item.type === 'parameter' ? field(item, 'pattern') : item, lower),
    at: lower.at(item),
  }));
  return lambda(parameters, () => lowerBlock(field(node, 'body'), true, lower), lower.at(node));
}

const list = (node: Node, lower: Lowering): Expression => ({ kind: 'list', items: items(node, lower) });
const statement = (node: Node, lower: Lowering): Expression =>
  valueOf(() => lowerBlock(node, true, lower), lower.at(node));

const withTypes =
  (target: string) =>
  (node: Node, lower: Lowering): Expression =>
    generic(lower.expression(field(node, target)), items(field(node, 'type_arguments'), lower));

export const EXPRESSIONS: Rules<Expression> = {
  identifier: (node, lower) => (lower.text(node) === 'None' ? literal(null) : shared.identifier(node, lower)),
  self: shared.identifier,
  scoped_identifier: path,
  string_literal: text,
  raw_string_literal: text,
  integer_literal: shared.number,
  float_literal: shared.number,
  boolean_literal: (node, lower) => literal(lower.text(node) === 'true'),
  parenthesized_expression: shared.firstChild,
  try_expression: shared.firstChild,
  await_expression: shared.firstChild,
  async_block: shared.firstChild,
  reference_expression: shared.childAt('value'),
  type_cast_expression: shared.childAt('value'),
  unary_expression: (node, lower) => (node.firstChild?.type === '*' ? shared.firstChild : shared.prefixed)(node, lower),
  binary_expression: shared.binary,
  assignment_expression: shared.assignment,
  field_expression: (node, lower) => {
    const [target, key] = [lower.expression(field(node, 'value')), plainName(field(node, 'field'), lower)];
    return /^\d/.test(key) ? generic(target, [literal(Number(key))]) : { kind: 'member', target, key };
  },
  index_expression: (node, lower) => generic(shared.firstChild(node, lower), lower.expressions(node).slice(1)),
  array_expression: list,
  tuple_expression: list,
  struct_expression: struct,
  call_expression: call,
  generic_function: withTypes('function'),
  closure_expression: closure,
  macro_invocation: lowerMacro,
  block: statement,
  if_expression: statement,
  match_expression: statement,

  type_identifier: shared.identifier,
  primitive_type: shared.identifier,
  scoped_type_identifier: path,
  generic_type: withTypes('type'),
  reference_type: shared.childAt('type'),
  unit_type: () => nameOf('()'),
  array_type: (node, lower) => generic('[]', [lower.expression(field(node, 'element'))]),
  tuple_type: () => generic('[]', [nameOf('Value')]),
};

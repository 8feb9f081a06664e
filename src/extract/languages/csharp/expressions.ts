import type { Node } from 'web-tree-sitter';
import { dedent } from '../../evaluate/library/texts.js';
import { literal, memberOf, nameOf, unescape } from '../build.js';
import * as shared from '../compiled/build.js';
import { callOf, generic, lambda } from '../compiled/build.js';
import { childOfType, childrenOf, field, type Lowering, type Rules } from '../lowering.js';
import type { Expression } from '../syntax.js';
import { lowerArguments, lowerAs } from './creation.js';
import { lowerBody, lowerParameters } from './declarations.js';

/** Stands for each hole of a text while the rest is decoded. */
const HOLE = '\0';

function decode(written: string): string {
  const [, prefix = '', quotes = '"'] = /^([$@]*)("{3,}|["'])/.exec(written) ?? [];
  const isRaw = quotes.length > 1 && !prefix.includes('@');
  const margin = isRaw ? quotes.length : 1;
  const content = written
    .replace(/u8$/, '')
    .slice(prefix.length + margin, -margin)
    .replaceAll('\r\n', '\n');
  if (isRaw) return dedent(content).replace(/^\s*?\n|\n[ \t]*$/g, '');
  const plain = prefix.includes('@') ? content.replaceAll('""', '"') : unescape(content);
  return prefix.includes('$') ? plain.replace(/([{}])\1/g, '$1') : plain;
}

const text = (node: Node, lower: Lowering): Expression => literal(decode(lower.text(node)), lower.at(node));

function interpolated(node: Node, lower: Lowering): Expression {
  const holes = childrenOf(node).filter(({ type }) => type === 'interpolation');
  const starts = [node.startIndex, ...holes.map(({ endIndex }) => endIndex)];
  const written = starts.map((start, at) => lower.source.text.slice(start, holes[at]?.startIndex ?? node.endIndex));
  const parts = decode(written.join(HOLE))
    .split(HOLE)
    .flatMap((piece, at) => [
      literal(piece, lower.at(node)),
      ...(holes[at] ? [lower.expression(childrenOf(holes[at])[1])] : []),
    ]);
  return { kind: 'text', parts };
}

/** `name` or `name<T>`, alone or as a member. */
function named(name: Node | null, lower: Lowering, target?: Expression): Expression {
  const isGeneric = name?.type === 'generic_name';
  const [key, at] = [
    lower.text(isGeneric ? name.firstChild : name).replace('@', ''),
    name ? lower.at(name) : undefined,
  ];
  const plain: Expression = target ? { kind: 'member', target, key, at } : nameOf(key, at);
  return isGeneric ? generic(plain, lower.expressions(childOfType(name, 'type_argument_list'))) : plain;
}

function invocation(node: Node, lower: Lowering): Expression {
  const [callee, list] = [field(node, 'function'), field(node, 'arguments')];
  if (lower.text(callee) === 'nameof') return literal(/(\w+)\s*\)$/.exec(lower.text(list))?.[1], lower.at(node));
  const { args, named: entries } = lowerArguments(list, lower);
  return callOf(lower.expression(callee), args, lower.at(node), entries);
}

const created = (node: Node, lower: Lowering): Expression => lowerAs(node, undefined, lower);

export const EXPRESSIONS: Rules<Expression> = {
  identifier: named,
  generic_name: named,
  this: shared.identifier,
  base: () => nameOf('super'),
  string_literal: text,
  verbatim_string_literal: text,
  raw_string_literal: text,
  character_literal: text,
  interpolated_string_expression: interpolated,
  integer_literal: shared.number,
  real_literal: shared.number,
  boolean_literal: (node, lower) => literal(lower.text(node) === 'true'),
  null_literal: () => literal(null),
  parenthesized_expression: shared.firstChild,
  await_expression: shared.firstChild,
  postfix_unary_expression: shared.firstChild,
  typeof_expression: shared.firstChild,
  cast_expression: shared.childAt('value'),
  binary_expression: shared.binary,
  prefix_unary_expression: shared.prefixed,
  assignment_expression: shared.assignment,
  conditional_expression: shared.ternary,
  tuple_expression: (node, lower) => ({ kind: 'list', items: lowerArguments(node, lower).args }),
  member_access_expression: (node, lower) => {
    const target = lower.expression(field(node, 'expression'));
    // A parsed document is held as its root.
    return lower.text(field(node, 'name')) === 'RootElement' ? target : named(field(node, 'name'), lower, target);
  },
  conditional_access_expression: (node, lower) =>
    memberOf(lower.expression(field(node, 'condition')), lower.text(field(node.lastNamedChild, 'name'))),
  element_access_expression: (node, lower) =>
    generic(lower.expression(field(node, 'expression')), lowerArguments(field(node, 'subscript'), lower).args),
  invocation_expression: invocation,
  lambda_expression: (node, lower) =>
    lambda(
      lowerParameters(field(node, 'parameters'), lower),
      () => lowerBody(field(node, 'body'), null, lower),
      lower.at(node),
    ),
  object_creation_expression: created,
  implicit_object_creation_expression: created,
  anonymous_object_creation_expression: created,
  array_creation_expression: created,
  implicit_array_creation_expression: created,
  collection_expression: created,

  predefined_type: shared.identifier,
  qualified_name: (node, lower) => named(field(node, 'name'), lower, lower.expression(field(node, 'qualifier'))),
  primary_constructor_base_type: shared.firstChild,
  nullable_type: (node, lower) => generic('?', [lower.expression(field(node, 'type'))]),
  array_type: (node, lower) => generic('[]', [lower.expression(field(node, 'type'))]),
};

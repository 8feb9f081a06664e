import type { Node } from 'web-tree-sitter';
import { chainCases, declare, literal, memberOf, nameOf, operator, perform, UNREADABLE } from '../build.js';
import { loopOver, perhaps, returning } from '../compiled/build.js';
import { childOfType, childrenOf, field, type Lowering } from '../lowering.js';
import type { Expression, Pattern, Statement } from '../syntax.js';
import { lowerFunction, uses, VARIANT } from './items.js';

type Maybe = Node | null | undefined;

/** A wrapper such as `Some(x)` is held as what it wraps. */
export function lowerPattern(node: Maybe, lower: Lowering): Pattern {
  if (node?.type === 'identifier') return nameOf(lower.text(node));
  const inner = (child: Maybe): Pattern => lower.nested<Pattern>(node!, UNREADABLE, () => lowerPattern(child, lower));
  if (node?.type === 'tuple_pattern')
    return { kind: 'items', items: node.children.filter((child) => child.isNamed || child.type === '_').map(inner) };
  return /^(tuple_struct|mut|ref|reference)_pattern$/.test(node?.type ?? '') ? inner(node?.lastNamedChild) : UNREADABLE;
}

/** A text, a constant or a variant is compared. Any other pattern may match or not. */
function testsOf(pattern: Maybe, subject: Expression, lower: Lowering): Expression[] {
  if (!pattern) return [];
  if (pattern.type === 'or_pattern')
    return lower.nested(pattern, [UNREADABLE], () =>
      childrenOf(pattern).flatMap((option) => testsOf(option, subject, lower)),
    );
  const value = lower.expression(pattern);
  const isVariant = pattern.type === 'scoped_identifier' && /[a-z]/.test(lower.text(field(pattern, 'name')));
  return [
    isVariant ? operator('==', memberOf(subject, VARIANT), memberOf(value, VARIANT)) : operator('==', subject, value),
  ];
}

function conditionOf(node: Maybe, lower: Lowering): Expression {
  const isPresence = node?.type === 'let_condition' && /^Some\(\w+\)$/.test(lower.text(field(node, 'pattern')));
  return isPresence ? operator('!=', lower.expression(field(node, 'value')), literal(null)) : lower.expression(node);
}

function match(node: Node, isResult: boolean, lower: Lowering): Statement[] {
  const subject = nameOf('<subject>');
  const cases = childrenOf(field(node, 'body')).map((arm) => {
    const pattern = field(arm, 'pattern');
    const [written] = childrenOf(pattern);
    const binding: Statement[] =
      written?.type === 'tuple_struct_pattern'
        ? [{ kind: 'declare', target: lowerPattern(written, lower), value: subject }]
        : [];
    return {
      tests: field(pattern, 'condition') ? [UNREADABLE] : testsOf(written, subject, lower),
      body: [...binding, ...lowerBlock(field(arm, 'value'), isResult, lower)],
    };
  });
  // A match covers every value, so its last arm needs no test.
  const chain = chainCases(cases.map((item) => (item === cases.at(-1) ? { ...item, tests: [] } : item)));
  return [declare('<subject>', lower.expression(field(node, 'value'))), ...chain];
}

function lowerStatement(node: Node, isResult: boolean, lower: Lowering): Statement[] {
  const block = (part: Maybe, gives = isResult): Statement[] => lowerBlock(part, gives, lower);
  const binding = (holder: Node): Statement => ({
    kind: 'declare',
    target: lowerPattern(field(holder, 'pattern'), lower),
    value: lower.expression(field(holder, 'value')),
  });
  switch (node.type) {
    case 'expression_statement':
      return lowerStatement(childrenOf(node)[0] ?? node.firstChild!, isResult && !childOfType(node, ';'), lower);
    case 'let_declaration':
      return [binding(node)];
    case 'const_item':
    case 'static_item':
      return [declare(lower.text(field(node, 'name')), lower.expression(field(node, 'value')))];
    case 'function_item':
      return [declare(lower.text(field(node, 'name')), lowerFunction(node, [], lower))];
    case 'use_declaration':
      return uses(field(node, 'argument'), [], lower).map(({ name, value }) => declare(name, value!));
    case 'block':
      return block(node);
    case 'if_expression': {
      const condition = field(node, 'condition');
      const then = [
        ...(condition?.type === 'let_condition' ? [binding(condition)] : []),
        ...block(field(node, 'consequence')),
      ];
      const otherwise = block(childrenOf(field(node, 'alternative'))[0]);
      return [{ kind: 'if', test: conditionOf(condition, lower), then, otherwise, at: lower.at(node) }];
    }
    case 'match_expression':
      return match(node, isResult, lower);
    case 'for_expression': {
      const [target, over] = [lowerPattern(field(node, 'pattern'), lower), lower.expression(field(node, 'value'))];
      return [loopOver(target, over, block(field(node, 'body'), false), lower.at(node))];
    }
    case 'while_expression':
    case 'loop_expression':
      return perhaps([block(field(node, 'body'), false)]);
    case 'return_expression':
      return [returning(lower.optional(childrenOf(node)[0]))];
    default:
      return [(isResult ? returning : perform)(lower.expression(node))];
  }
}

/** A block or one expression. Where `isResult`, the value of the last is returned. */
export function lowerBlock(node: Maybe, isResult: boolean, lower: Lowering): Statement[] {
  if (!node) return [];
  const nodes = node.type === 'block' ? childrenOf(node) : [node];
  const lowerItem = (item: Node, position: number): Statement[] => {
    const statements = lowerStatement(item, isResult && position === nodes.length - 1, lower);
    const isGated =
      nodes[position - 1]?.type === 'attribute_item' && lower.text(nodes[position - 1]).startsWith('#[cfg(');
    return isGated ? perhaps([statements]) : statements;
  };
  return lower.nested(node, [], () => [{ kind: 'block', body: nodes.flatMap(lowerItem) }]);
}

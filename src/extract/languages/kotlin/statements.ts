import type { Node } from 'web-tree-sitter';
import { chainCases, declare, nameOf, operator, perform, UNREADABLE } from '../build.js';
import { loopOver, perhaps, returning } from '../compiled/build.js';
import { childOfType, childrenOf, field, fields, type Lowering } from '../lowering.js';
import type { Pattern, Statement } from '../syntax.js';
import { initializerOf, lowerFunction } from './declarations.js';

export function lowerPattern(node: Node | undefined, lower: Lowering): Pattern {
  if (node?.type !== 'multi_variable_declaration') return nameOf(lower.text(childOfType(node, 'identifier')));
  return { kind: 'items', items: childrenOf(node).map((item) => lowerPattern(item, lower)) };
}

const patternIn = (node: Node, lower: Lowering): Pattern =>
  lowerPattern(
    childrenOf(node).find(({ type }) => type.endsWith('variable_declaration')),
    lower,
  );

function when(node: Node, isResult: boolean, lower: Lowering): Statement[] {
  const subject = lower.optional(childrenOf(childOfType(node, 'when_subject')).at(-1));
  const cases = childrenOf(node)
    .filter(({ type }) => type === 'when_entry')
    .map((entry) => ({
      tests: fields(entry, 'condition').map((test) =>
        subject ? operator('==', subject, lower.expression(test)) : lower.expression(test),
      ),
      body: lowerBlock(childrenOf(entry).at(-1), isResult, lower),
    }));
  return chainCases(cases);
}

function lowerStatement(node: Node, isResult: boolean, lower: Lowering): Statement[] {
  const parts = childrenOf(node);
  const block = (part: Node | undefined, gives = isResult): Statement[] => lowerBlock(part, gives, lower);
  switch (node.type) {
    case 'property_declaration':
      return [{ kind: 'declare', target: patternIn(node, lower), value: lower.expression(initializerOf(node)) }];
    case 'function_declaration': {
      const { name, value = UNREADABLE } = lowerFunction(node, lower);
      return [declare(name, value)];
    }
    case 'if_expression':
      return [
        {
          kind: 'if',
          test: lower.expression(parts[0]),
          then: block(parts[1]),
          otherwise: block(parts[2]),
          at: lower.at(node),
        },
      ];
    case 'when_expression':
      return when(node, isResult, lower);
    case 'try_expression':
      return block(parts[0]);
    case 'for_statement': {
      const [over, body] = [lower.expression(parts.at(-2)), block(parts.at(-1), false)];
      return [loopOver(patternIn(node, lower), over, body, lower.at(node))];
    }
    case 'while_statement':
      return perhaps([block(parts.at(-1), false)]);
    case 'throw_expression':
      return [{ kind: 'exit', exit: 'throw' }];
    case 'return_expression':
      return [returning(lower.optional(parts[field(node, 'label') ? 1 : 0]))];
    default:
      return [(isResult ? returning : perform)(lower.expression(node))];
  }
}

/** A block, the body of a lambda, or one statement. Where `isResult`, the value of the last is returned. */
export function lowerBlock(node: Node | null | undefined, isResult: boolean, lower: Lowering): Statement[] {
  if (!node) return [];
  const isMany = node.type === 'block' || node.type === 'lambda_literal';
  const nodes = isMany ? childrenOf(node).filter(({ type }) => type !== 'lambda_parameters') : [node];
  return lower.nested(node, [], () => [
    { kind: 'block', body: nodes.flatMap((item) => lowerStatement(item, isResult && item === nodes.at(-1), lower)) },
  ]);
}

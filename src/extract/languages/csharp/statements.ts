import type { Node } from 'web-tree-sitter';
import { declare } from '../build.js';
import { COMMON_STATEMENTS, forEach, lambda, perhaps, returning } from '../compiled/build.js';
import { childOfType, childrenOf, field, type Lowering, type Rules } from '../lowering.js';
import type { Statement } from '../syntax.js';
import { lowerAs } from './creation.js';
import { initializerOf, lowerBody, lowerParameters } from './declarations.js';

function variables(node: Node, lower: Lowering): Statement[] {
  const declaration = childOfType(node, 'variable_declaration');
  return childrenOf(declaration)
    .filter(({ type }) => type === 'variable_declarator')
    .map((item) =>
      declare(lower.text(field(item, 'name')), lowerAs(initializerOf(item), field(declaration, 'type'), lower)),
    );
}

function localFunction(node: Node, lower: Lowering): Statement {
  const body = (): Statement[] => lowerBody(field(node, 'body'), field(node, 'type'), lower);
  const parameters = lowerParameters(field(node, 'parameters'), lower);
  return declare(lower.text(field(node, 'name')), lambda(parameters, body, lower.at(node)));
}

function resultTypeAround(node: Node): Node | null {
  let owner = node.parent;
  while (owner && !/^(method|property)_declaration$|^lambda_expression$/.test(owner.type)) owner = owner.parent;
  return field(owner, 'returns') ?? field(owner, 'type');
}

export const STATEMENTS: Rules<Statement | Statement[]> = {
  ...COMMON_STATEMENTS,
  using_statement: COMMON_STATEMENTS.try_statement,
  local_declaration_statement: variables,
  local_function_statement: localFunction,
  return_statement: (node, lower) => returning(lowerAs(childrenOf(node)[0], resultTypeAround(node), lower)),
  // The items are made, and so seen, though the sequence is not known.
  yield_statement: COMMON_STATEMENTS.expression_statement,
  foreach_statement: forEach('left', 'right'),
  preproc_if: (node, lower) => perhaps([lower.statements(node)]),
  switch_statement: (node, lower) => perhaps(childrenOf(field(node, 'body')).map((arm) => lower.statements(arm))),
};

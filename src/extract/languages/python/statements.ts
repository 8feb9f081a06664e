import type { Node } from 'web-tree-sitter';
import { chainCases, declare, memberOf, nameOf, operator, perform, UNREADABLE, update } from '../build.js';
import { childOfType, childrenOf, field, fields, type Lowering, type Rules } from '../lowering.js';
import type { Expression, Statement } from '../syntax.js';
import { lowerDefinition } from './definitions.js';
import { lowerPattern } from './expressions.js';

type Rule = Rules<Statement | Statement[]>[string];

function importStatement(node: Node, lower: Lowering): Statement[] {
  const from = lower.text(field(node, 'module_name'));
  return fields(node, 'name').map((item) => {
    const [path, alias] = [lower.text(field(item, 'name') ?? item), lower.text(field(item, 'alias'))];
    if (from) return declare(alias || path, memberOf({ kind: 'import', specifier: from }, path));
    const specifier = alias ? path : path.split('.')[0]!;
    return declare(alias || specifier, { kind: 'import', specifier });
  });
}

function expressionStatement(node: Node, lower: Lowering): Statement[] {
  const [child] = childrenOf(node);
  const [left, right] = [field(child, 'left'), field(child, 'right')];
  if (child?.type === 'augmented_assignment') {
    const symbol = lower.text(field(child, 'operator')).slice(0, -1);
    return [perform(update(lower.expression(left), symbol, lower.expression(right)))];
  }
  if (child?.type !== 'assignment') return [perform(lower.expression(child))];
  const value = lower.expression(right?.type === 'assignment' ? field(right, 'right') : right);
  return right ? [{ kind: 'declare', target: lowerPattern(left, lower), value }] : [];
}

function ifStatement(node: Node, lower: Lowering): Statement[] {
  // Any file may be the one that is started, so its main block is no condition.
  if (/^__name__\s*==/.test(lower.text(field(node, 'condition')))) return lower.statements(field(node, 'consequence'));
  const clauses = [node, ...fields(node, 'alternative')];
  return clauses.reduceRight((otherwise: Statement[], clause): Statement[] => {
    if (clause.type === 'else_clause') return lower.statements(field(clause, 'body'));
    const [test, then] = [lower.expression(field(clause, 'condition')), lower.statements(field(clause, 'consequence'))];
    return [{ kind: 'if', test, then, otherwise, at: lower.at(node) }];
  }, []);
}

function tryStatement(node: Node, lower: Lowering): Statement[] {
  const clause = (type: string): Statement[] => lower.statements(childOfType(childOfType(node, type), 'block'));
  const body = [...lower.statements(field(node, 'body')), ...clause('else_clause')];
  const at = lower.at(childOfType(node, 'except_clause') ?? node.firstChild!);
  return [{ kind: 'try', body, recover: clause('except_clause'), at }, ...clause('finally_clause')];
}

/** A pattern that is a text or a dotted constant is a comparison. Any other may or may not match. */
function caseTests(pattern: Node | undefined, subject: Node | null, lower: Lowering): Expression[] {
  const [first] = childrenOf(pattern);
  const hasGuard = pattern?.nextNamedSibling?.type !== 'block';
  return (first?.type === 'union_pattern' ? childrenOf(first) : [first]).map((option) => {
    const [head = '', ...keys] = option?.type === 'dotted_name' ? lower.text(option).split('.') : [];
    if (hasGuard || (option?.type !== 'string' && keys.length === 0)) return UNREADABLE;
    const value = keys.reduce<Expression>(
      (target, key) => memberOf(target, key),
      head ? nameOf(head) : lower.expression(option),
    );
    return operator('==', lower.expression(subject), value);
  });
}

const definition: Rule = (node, lower) => declare(...lowerDefinition(node, lower));

export const STATEMENTS: Rules<Statement | Statement[]> = {
  import_statement: importStatement,
  import_from_statement: importStatement,
  expression_statement: expressionStatement,
  function_definition: definition,
  class_definition: definition,
  decorated_definition: definition,
  type_alias_statement: (node, lower) =>
    declare(lower.text(field(node, 'left')), lower.expression(field(node, 'right'))),
  delete_statement: (node, lower) =>
    lower.expressions(node).flatMap((target) => {
      const value: Expression = { kind: 'operator', operator: 'absent', operands: [] };
      return target.kind === 'index' ? [perform({ kind: 'assign', target, value })] : [];
    }),
  ERROR: (node, lower) => lower.statements(node),
  if_statement: ifStatement,
  match_statement: (node, lower) =>
    chainCases(
      childrenOf(field(node, 'body')).map((branch) => ({
        tests: caseTests(childrenOf(branch)[0], field(node, 'subject'), lower),
        body: lower.statements(field(branch, 'consequence')),
      })),
    ),
  for_statement: (node, lower) => ({
    kind: 'each',
    target: lowerPattern(field(node, 'left'), lower),
    over: lower.expression(field(node, 'right')),
    yields: 'items',
    body: lower.statements(field(node, 'body')),
  }),
  while_statement: (node, lower) => ({
    kind: 'while',
    test: lower.expression(field(node, 'condition')),
    body: lower.statements(field(node, 'body')),
    update: [],
  }),
  with_statement: (node, lower) => lower.statements(field(node, 'body')),
  try_statement: tryStatement,
  return_statement: (node, lower) => ({ kind: 'exit', exit: 'return', value: lower.optional(childrenOf(node)[0]) }),
  raise_statement: () => ({ kind: 'exit', exit: 'throw' }),
  break_statement: () => ({ kind: 'exit', exit: 'break' }),
  continue_statement: () => ({ kind: 'exit', exit: 'continue' }),
};

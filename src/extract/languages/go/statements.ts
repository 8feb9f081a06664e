import type { Node } from 'web-tree-sitter';
import { asPattern, chainCases, declare, literal, operator, perform, UNREADABLE, update } from '../build.js';
import { childOfType, childrenOf, field, fields, type Lowering, type Rules } from '../lowering.js';
import type { Expression, Pattern, Statement } from '../syntax.js';
import { declaredType, hasType } from './types.js';

/** A last result that is plainly an error. */
const FAILURE = /^(\w*[eE]rr$|fmt\.Errorf\(|errors\.\w+\(|&[\w.]*Error\{)/;

function targets(list: Node | null, lower: Lowering): Pattern {
  const items = lower.expressions(list).map(asPattern);
  return items.length === 1 ? items[0]! : { kind: 'results', items };
}

/** The right side of an assignment. In `v, ok := m[k]` and `v, ok := x.(T)` it has a second value. */
function sources(node: Node, lower: Lowering): Expression {
  const value = lower.expression(field(node, 'right'));
  const [right, ...others] = childrenOf(field(node, 'right'));
  if (!right || others.length > 0 || childrenOf(field(node, 'left')).length !== 2) return value;
  if (right.type === 'type_assertion_expression') {
    return { kind: 'list', items: [value, hasType(value, lower.expression(field(right, 'type')))], isTuple: true };
  }
  if (value.kind !== 'index') return value;
  return { kind: 'list', items: [value, operator('in', ...value.keys, value.target)], isTuple: true };
}

function specValues(spec: Node, lower: Lowering): [string, Expression][] {
  if (spec.type === 'type_spec' || spec.type === 'type_alias') {
    return [[lower.text(field(spec, 'name')), declaredType(spec, lower)]];
  }
  const [values, type] = [lower.expressions(field(spec, 'value')), lower.optional(field(spec, 'type'))];
  const absent: Expression = type && values.length === 0 ? { kind: 'zero', type } : UNREADABLE;
  return fields(spec, 'name').map((name, index) => [lower.text(name), values[index] ?? absent]);
}

/** The names and values of a `const`, `var` or `type` declaration. */
export function declaredValues(node: Node, lower: Lowering): [string, Expression][] {
  return childrenOf(childOfType(node, 'var_spec_list') ?? node).flatMap((spec) => specValues(spec, lower));
}

function loop(node: Node, lower: Lowering): Statement {
  const body = lower.statement(field(node, 'body'));
  const clause = childrenOf(node).at(-2);
  if (clause?.type === 'range_clause') {
    const target: Pattern = { kind: 'items', items: lower.expressions(field(clause, 'left')).map(asPattern) };
    return { kind: 'each', target, over: lower.expression(field(clause, 'right')), yields: 'pairs', body };
  }
  if (clause?.type !== 'for_clause') return { kind: 'while', test: lower.expression(clause), body, update: [] };
  const [test, step] = [lower.expression(field(clause, 'condition')), lower.statement(field(clause, 'update'))];
  return withInitializer(clause, lower, [{ kind: 'while', test, body, update: step }]);
}

function withInitializer(node: Node, lower: Lowering, body: Statement[]): Statement {
  return { kind: 'block', body: [...lower.statement(field(node, 'initializer')), ...body] };
}

function switchStatement(node: Node, lower: Lowering): Statement {
  const subject = lower.optional(field(node, 'value')) ?? literal(true);
  const testsOf = (branch: Node): Expression[] => {
    if (branch.type === 'communication_case') return [UNREADABLE];
    if (branch.type === 'type_case')
      return fields(branch, 'type').map((type) => hasType(subject, lower.expression(type)));
    return lower.expressions(field(branch, 'value')).map((value) => operator('==', subject, value));
  };
  const alias = lower.text(field(node, 'alias'));
  const cases = childrenOf(node)
    .filter(({ type }) => type.endsWith('_case'))
    .map((branch) => ({ tests: testsOf(branch), body: lower.statement(childOfType(branch, 'statement_list')) }));
  return withInitializer(node, lower, [...(alias ? [declare(alias, subject)] : []), ...chainCases(cases)]);
}

function assignment(node: Node, lower: Lowering): Statement {
  const [left, value] = [field(node, 'left'), sources(node, lower)];
  const symbol = lower.text(field(node, 'operator')).slice(0, -1);
  if (symbol) return perform(update(lower.expression(left), symbol, value));
  return perform({ kind: 'assign', target: targets(left, lower), value });
}

/** Returning an error is Go's way to throw: it gives no value, and puts no condition on what follows. */
function returnStatement(node: Node, lower: Lowering): Statement {
  const [results] = childrenOf(node);
  const fails = FAILURE.test(lower.text(childrenOf(results).at(-1))) && !/^[^n].*,\s*err$/s.test(lower.text(results));
  return fails ? { kind: 'exit', exit: 'throw' } : { kind: 'exit', exit: 'return', value: lower.optional(results) };
}

type Rule = Rules<Statement | Statement[]>[string];

const declarations: Rule = (node, lower) => declaredValues(node, lower).map(([name, value]) => declare(name, value));
const expression: Rule = (node, lower) => perform(lower.expression(childrenOf(node)[0]));
const step =
  (symbol: string): Rule =>
  (node, lower) =>
    perform(update(lower.expression(childrenOf(node)[0]), symbol, literal(1)));

export const STATEMENTS: Rules<Statement | Statement[]> = {
  block: (node, lower) => ({ kind: 'block', body: lower.statements(node) }),
  statement_list: (node, lower) => lower.statements(node),
  labeled_statement: (node, lower) => lower.statements(node),
  ERROR: (node, lower) => lower.statements(node),
  expression_statement: expression,
  go_statement: expression,
  const_declaration: declarations,
  var_declaration: declarations,
  type_declaration: declarations,
  short_var_declaration: (node, lower) => ({
    kind: 'declare',
    target: targets(field(node, 'left'), lower),
    value: sources(node, lower),
  }),
  assignment_statement: assignment,
  inc_statement: step('+'),
  dec_statement: step('-'),
  if_statement: (node, lower) => {
    const test = lower.expression(field(node, 'condition'));
    const [then, otherwise] = [field(node, 'consequence'), field(node, 'alternative')];
    return withInitializer(node, lower, [
      { kind: 'if', test, then: lower.statement(then), otherwise: lower.statement(otherwise), at: lower.at(node) },
    ]);
  },
  for_statement: loop,
  expression_switch_statement: switchStatement,
  type_switch_statement: switchStatement,
  select_statement: switchStatement,
  return_statement: returnStatement,
  break_statement: () => ({ kind: 'exit', exit: 'break' }),
  continue_statement: () => ({ kind: 'exit', exit: 'continue' }),
};

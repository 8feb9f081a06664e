import type { Node } from 'web-tree-sitter';
import { chainCases, declare, literal, memberOf, nameOf, operator, perform, UNREADABLE, type Case } from '../build.js';
import { childOfType, childrenOf, field, fields, type Lowering, type Rules } from '../lowering.js';
import { EXPORTED, type Entry, type Expression, type Statement } from '../syntax.js';
import { keyOf, lowerClass, lowerFunction, lowerPattern } from './functions.js';

type Rule = Rules<Statement | Statement[]>[string];

export const specifierOf = (node: Node, lower: Lowering): string => lower.text(field(node, 'source')).slice(1, -1);

/** Functions and imports can be used above the place where they are declared. */
export function hoisted(statements: Statement[]): Statement[] {
  const isHoisted = (statement: Statement): boolean => {
    if (statement.kind !== 'declare') return false;
    const { value } = statement;
    return value.kind === 'function' || (value.kind === 'member' ? value.target : value).kind === 'import';
  };
  return [...statements.filter(isHoisted), ...statements.filter((statement) => !isHoisted(statement))];
}

function importStatement(node: Node, lower: Lowering): Statement[] {
  const module = { kind: 'import', specifier: specifierOf(node, lower) } as const;
  if (!childOfType(node, 'import_clause')) return [perform({ ...module, isForEffect: true })];
  return childrenOf(childOfType(node, 'import_clause')).flatMap((part) => {
    if (part.type === 'identifier') return declare(lower.text(part), memberOf(module, 'default'));
    if (part.type === 'namespace_import') return declare(lower.text(childrenOf(part)[0]), module);
    return childrenOf(part).map((item) => {
      const name = lower.text(field(item, 'name'));
      return declare(lower.text(field(item, 'alias')) || name, memberOf(module, name));
    });
  });
}

/** Every top-level name is visible to importers, so an exported declaration needs no second binding. */
function exportStatement(node: Node, lower: Lowering): Statement[] {
  const [declaration, value] = [field(node, 'declaration'), field(node, 'value')];
  if (value) return [declare(`${EXPORTED}default`, lower.expression(value))];
  if (declaration) {
    const name = nameOf(lower.text(field(declaration, 'name')));
    return [
      ...lower.statement(declaration),
      ...(childOfType(node, 'default') ? [declare(`${EXPORTED}default`, name)] : []),
    ];
  }
  const specifier = specifierOf(node, lower);
  const namespace = childrenOf(childOfType(node, 'namespace_export'))[0];
  if (namespace) return [declare(EXPORTED + lower.text(namespace), { kind: 'import', specifier })];
  return childrenOf(childOfType(node, 'export_clause')).flatMap((item) => {
    const [name, alias] = [lower.text(field(item, 'name')), lower.text(field(item, 'alias'))];
    if (specifier) return [declare(EXPORTED + (alias || name), memberOf({ kind: 'import', specifier }, name))];
    return [declare(EXPORTED + (alias || name), nameOf(name))];
  });
}

function expressionStatement(node: Node, lower: Lowering): Statement | Statement[] {
  const [child] = childrenOf(node);
  if (child?.type === 'internal_module') return lower.statement(child);
  return perform(lower.expression(child));
}

const variables: Rule = (node, lower) =>
  childrenOf(node).map((declarator) => ({
    kind: 'declare',
    target: lowerPattern(field(declarator, 'name'), lower),
    value: lower.optional(field(declarator, 'value')) ?? literal(undefined),
  }));

function enumDeclaration(node: Node, lower: Lowering): Statement {
  let next: Expression = literal(0);
  const entries = childrenOf(field(node, 'body')).map((member): Entry => {
    const value = lower.optional(field(member, 'value')) ?? next;
    next = value.kind === 'literal' && typeof value.value === 'number' ? literal(value.value + 1) : UNREADABLE;
    return { key: keyOf(field(member, 'name') ?? member, lower), value, at: lower.at(member) };
  });
  return declare(lower.text(field(node, 'name')), { kind: 'record', entries, at: lower.at(node) });
}

/** A namespace is a function that runs at once and returns what it declares. */
function namespace(node: Node, lower: Lowering): Statement {
  const [at, body] = [lower.at(node), hoisted(lower.statements(field(node, 'body')))];
  const entries = body.flatMap((statement): Entry[] =>
    statement.kind === 'declare' && statement.target.kind === 'name'
      ? [{ key: literal(statement.target.name), value: statement.target, at }]
      : [],
  );
  const result: Statement = { kind: 'exit', exit: 'return', value: { kind: 'record', entries, at } };
  const callee: Expression = { kind: 'function', parameters: [], body: () => [...body, result], at };
  return declare(lower.text(field(node, 'name')), { kind: 'call', callee, args: [], at });
}

function switchStatement(node: Node, lower: Lowering): Statement[] {
  const subject = lower.expression(field(node, 'value'));
  const cases: Case[] = [];
  let fallingThrough: Expression[] = [];
  for (const branch of childrenOf(field(node, 'body'))) {
    const value = lower.optional(field(branch, 'value'));
    const tests = value ? [...fallingThrough, operator('==', subject, value)] : [];
    const body = fields(branch, 'body').flatMap((child) => lower.statement(child));
    fallingThrough = body.length === 0 ? tests : [];
    if (body.length > 0) cases.push({ tests, body });
  }
  return chainCases(cases);
}

function loop(node: Node, lower: Lowering): Statement {
  const condition = field(node, 'condition');
  const test = lower.expression(condition?.type === 'expression_statement' ? childrenOf(condition)[0] : condition);
  const update = [perform(lower.expression(field(node, 'increment')))];
  const body = lower.statement(field(node, 'body'));
  return {
    kind: 'block',
    body: [...lower.statement(field(node, 'initializer')), { kind: 'while', test, body, update }],
  };
}

const functionDeclaration: Rule = (node, lower) => declare(lower.text(field(node, 'name')), lowerFunction(node, lower));
const classDeclaration: Rule = (node, lower) => declare(lower.text(field(node, 'name')), lowerClass(node, lower));

export const STATEMENTS: Rules<Statement | Statement[]> = {
  import_statement: importStatement,
  export_statement: exportStatement,
  expression_statement: expressionStatement,
  lexical_declaration: variables,
  variable_declaration: variables,
  function_declaration: functionDeclaration,
  generator_function_declaration: functionDeclaration,
  class_declaration: classDeclaration,
  abstract_class_declaration: classDeclaration,
  enum_declaration: enumDeclaration,
  internal_module: namespace,
  statement_block: (node, lower) => ({ kind: 'block', body: hoisted(lower.statements(node)) }),
  labeled_statement: (node, lower) => lower.statement(field(node, 'body')),
  ERROR: (node, lower) => lower.statements(node),
  if_statement: (node, lower) => ({
    kind: 'if',
    test: lower.expression(field(node, 'condition')),
    then: lower.statement(field(node, 'consequence')),
    otherwise: lower.statements(field(node, 'alternative')),
    at: lower.at(node),
  }),
  switch_statement: switchStatement,
  for_statement: loop,
  while_statement: loop,
  do_statement: (node, lower) => [...lower.statement(field(node, 'body')), loop(node, lower)],
  for_in_statement: (node, lower) => ({
    kind: 'each',
    target: lowerPattern(field(node, 'left'), lower),
    over: lower.expression(field(node, 'right')),
    yields: lower.text(field(node, 'operator')) === 'in' ? 'keys' : 'items',
    body: lower.statement(field(node, 'body')),
  }),
  try_statement: (node, lower) => [
    {
      kind: 'try',
      body: lower.statement(field(node, 'body')),
      recover: lower.statement(field(field(node, 'handler'), 'body')),
      at: lower.at(field(node, 'handler') ?? node.firstChild!),
    },
    ...lower.statement(field(field(node, 'finalizer'), 'body')),
  ],
  return_statement: (node, lower) => ({ kind: 'exit', exit: 'return', value: lower.optional(childrenOf(node)[0]) }),
  throw_statement: () => ({ kind: 'exit', exit: 'throw' }),
  break_statement: () => ({ kind: 'exit', exit: 'break' }),
  continue_statement: () => ({ kind: 'exit', exit: 'continue' }),
};

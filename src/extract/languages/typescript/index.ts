import type { Node } from 'web-tree-sitter';
import { declare, literal, memberOf, nameOf } from '../build.js';
import type { Language } from '../language.js';
import { childOfType, type Lowering } from '../lowering.js';
import { EXPORTED, MODULE_EXPORTS, type ModuleSyntax, type Statement } from '../syntax.js';
import { EXPRESSIONS } from './expressions.js';
import { resolveModule } from './imports.js';
import { semantics } from './semantics.js';
import { hoisted, specifierOf, STATEMENTS } from './statements.js';

const DECLARATION_START = /^(?:(?:export|import|const|let|var|function|class|async|for|if)\b|[\w$.]+\()/gm;

const nameDeclaredBy = (statement: Statement): string[] =>
  statement.kind === 'declare' && statement.target.kind === 'name' ? [statement.target.name.replace(EXPORTED, '')] : [];

const isExportList = (node: Node): boolean =>
  node.type === 'export_statement' && Boolean(childOfType(node, 'export_clause'));

const SETS_EXPORTS = /^\s*(module\.exports\b|exports[.[])/m;

/** Gives a CommonJS module its `module` and `exports`, and exports what it leaves there. */
function asCommonJs(statements: Statement[], { source }: Lowering): Statement[] {
  if (!SETS_EXPORTS.test(source.text)) return statements;
  const at = { source, start: 0, end: 0 };
  return [
    declare('exports', { kind: 'record', entries: [], at }),
    declare('module', { kind: 'record', entries: [{ key: literal('exports'), value: nameOf('exports'), at }], at }),
    ...statements,
    declare(EXPORTED + MODULE_EXPORTS, memberOf(nameOf('module'), 'exports')),
  ];
}

function lowerModule(lower: Lowering): ModuleSyntax {
  const nodes = lower.topLevel(DECLARATION_START).map((node) => ({ node, statements: lower.statement(node) }));
  const exported = nodes.filter(({ node }) => node.type === 'export_statement');
  // A list of exports may stand above what it names.
  const ordered = nodes.toSorted((a, b) => Number(isExportList(a.node)) - Number(isExportList(b.node)));
  return {
    statements: asCommonJs(hoisted(ordered.flatMap(({ statements }) => statements)), lower),
    declarations: [],
    exports: exported.flatMap(({ statements }) => statements.flatMap(nameDeclaredBy)),
    reexports: exported.filter(({ node }) => childOfType(node, '*')).map(({ node }) => specifierOf(node, lower)),
  };
}

export const typescript: Language = {
  name: 'typescript',
  grammar: { expressions: EXPRESSIONS, statements: STATEMENTS },
  semantics,
  lowerModule,
  resolve: resolveModule,
};

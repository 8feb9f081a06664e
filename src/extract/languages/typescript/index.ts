import type { Node } from 'web-tree-sitter';
import type { Language } from '../language.js';
import { childOfType, type Lowering } from '../lowering.js';
import { EXPORTED, type ModuleSyntax, type Statement } from '../syntax.js';
import { EXPRESSIONS } from './expressions.js';
import { resolveModule } from './imports.js';
import { hoisted, specifierOf, STATEMENTS } from './statements.js';

const DECLARATION_START = /^(?:(?:export|import|const|let|var|function|class|async|for|if)\b|[\w$.]+\()/gm;

const nameDeclaredBy = (statement: Statement): string[] =>
  statement.kind === 'declare' && statement.target.kind === 'name' ? [statement.target.name.replace(EXPORTED, '')] : [];

const isExportList = (node: Node): boolean =>
  node.type === 'export_statement' && Boolean(childOfType(node, 'export_clause'));

function lowerModule(lower: Lowering): ModuleSyntax {
  const nodes = lower.topLevel(DECLARATION_START).map((node) => ({ node, statements: lower.statement(node) }));
  const exported = nodes.filter(({ node }) => node.type === 'export_statement');
  return {
    // A list of exports may stand above what it names.
    statements: hoisted(
      nodes
        .toSorted((a, b) => Number(isExportList(a.node)) - Number(isExportList(b.node)))
        .flatMap(({ statements }) => statements),
    ),
    declarations: [],
    exports: exported.flatMap(({ statements }) => statements.flatMap(nameDeclaredBy)),
    reexports: exported.filter(({ node }) => childOfType(node, '*')).map(({ node }) => specifierOf(node, lower)),
  };
}

export const typescript: Language = {
  name: 'typescript',
  grammar: { expressions: EXPRESSIONS, statements: STATEMENTS },
  lowerModule,
  resolve: resolveModule,
};

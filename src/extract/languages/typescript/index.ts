import type { Language } from '../language.js';
import { childOfType, type Lowering } from '../lowering.js';
import type { ModuleSyntax } from '../syntax.js';
import { EXPRESSIONS } from './expressions.js';
import { resolveModule } from './imports.js';
import { hoisted, specifierOf, STATEMENTS } from './statements.js';

const DECLARATION_START = /^(?:(?:export|import|const|let|var|function|class|async|for|if)\b|[\w$.]+\()/gm;

function lowerModule(lower: Lowering): ModuleSyntax {
  const nodes = lower.topLevel(DECLARATION_START);
  return {
    statements: hoisted(nodes.flatMap((node) => lower.statement(node))),
    declarations: [],
    reexports: nodes
      .filter((node) => node.type === 'export_statement' && childOfType(node, '*'))
      .map((node) => specifierOf(node, lower)),
  };
}

export const typescript: Language = {
  name: 'typescript',
  grammar: { expressions: EXPRESSIONS, statements: STATEMENTS },
  lowerModule,
  resolve: resolveModule,
};

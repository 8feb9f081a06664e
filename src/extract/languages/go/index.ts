import { posix } from 'node:path';
import { once } from '../../../base/remember.js';
import { declare, UNREADABLE } from '../build.js';
import type { Language } from '../language.js';
import { childrenOf, type Lowering } from '../lowering.js';
import { textAt, type Declaration, type Expression, type ModuleSyntax, type Statement } from '../syntax.js';
import { EXPRESSIONS, lowerFunction, lowerRange } from './expressions.js';
import { resolvePackage } from './imports.js';
import { outline, type Outlined } from './outline.js';
import { semantics } from './semantics.js';
import { declaredValues, STATEMENTS } from './statements.js';

const IMPORT = /\/\/.*|(?:([\w.]+)[ \t]+)?"([^"\n]+)"/g;

/** Most `init` functions set up flags and logs, and are not worth running. */
const FILLS_TABLE = /\bappend\(|\] = |\b[rR]egister\w*\(/;

function importsIn(text: string): [alias: string, specifier: string][] {
  return Array.from(text.slice('import'.length).matchAll(IMPORT)).flatMap(([, alias, specifier]) =>
    specifier
      ? [[alias ?? posix.basename(specifier.replace(/[/.]v\d+$/, '')).replace(/^go-|-go$/, ''), specifier]]
      : [],
  );
}

function declarationsOf({ keyword, names, range }: Outlined, lower: Lowering): Declaration[] {
  const at = { source: lower.source, start: range[0], end: range[1] };
  if (names.length === 0) lower.damage.push(at);
  const values = once(() =>
    lowerRange(range, lower, (root): Map<string | undefined, Expression> => {
      const [node] = childrenOf(root);
      if (!node || node.isError) return new Map();
      return new Map(keyword === 'func' ? [[names[0], lowerFunction(node, lower)]] : declaredValues(node, lower));
    }),
  );
  const runsFirst = names[0] === 'init' && FILLS_TABLE.test(textAt(at));
  return names.map((name) => ({ name, at, runsFirst, value: () => values().get(name) ?? UNREADABLE }));
}

function lowerModule(lower: Lowering): ModuleSyntax {
  const { text } = lower.source;
  const parts = outline(text);
  const imports = parts.flatMap(({ keyword, range }) => (keyword === 'import' ? importsIn(text.slice(...range)) : []));
  return {
    statements: imports.map(([alias, specifier]): Statement => declare(alias, { kind: 'import', specifier })),
    declarations: parts.flatMap((part) => (part.keyword === 'import' ? [] : declarationsOf(part, lower))),
    reexports: imports.flatMap(([alias, specifier]) => (alias === '.' ? [specifier] : [])),
  };
}

export const go: Language = {
  name: 'go',
  grammar: { expressions: EXPRESSIONS, statements: STATEMENTS },
  semantics,
  lowerModule,
  resolve: resolvePackage,
};

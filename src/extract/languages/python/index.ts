import { posix } from 'node:path';
import type { SourceTree } from '../../source-tree.js';
import { declare, literal } from '../build.js';
import type { Language } from '../language.js';
import { childOfType, field, type Lowering } from '../lowering.js';
import { moduleName, type ModuleSyntax } from '../syntax.js';
import { EXPRESSIONS } from './expressions.js';
import { semantics } from './semantics.js';
import { STATEMENTS } from './statements.js';

/** A definition starts at its first decorator. */
const DECLARATION_START =
  /^(?<!^@.*\r?\n)(?:@|(?<!^\)\r?\n)(?:def|async|class)\b|(?:from|import|if|for)\b|[\w.]+(?: =|\())/gm;

/** Libraries whose names projects also give to their own files, which must not hide them. */
const LIBRARIES = /^(mcp|fastmcp|typing|types|enum|json|pydantic|logging)(\.|$)/;

function lowerModule(lower: Lowering): ModuleSyntax {
  const nodes = lower.topLevel(DECLARATION_START);
  const statements = nodes.flatMap((node) => lower.statement(node));
  const names = statements.flatMap((statement) =>
    statement.kind === 'declare' && statement.target.kind === 'name' ? statement.target.name : [],
  );
  return {
    statements: [declare('__name__', literal(moduleName(lower.source.file))), ...statements],
    exports: [...new Set(names)],
    declarations: [],
    reexports: nodes
      .filter((node) => node.type === 'import_from_statement' && childOfType(node, 'wildcard_import'))
      .map((node) => lower.text(field(node, 'module_name'))),
  };
}

/** A package with no `__init__.py` resolves to that path all the same, so that its modules can be found. */
function resolve(specifier: string, importer: string, tree: SourceTree): string | undefined {
  if (LIBRARIES.test(specifier)) return undefined;
  const dots = specifier.search(/[^.]|$/);
  const path = specifier.slice(dots).replaceAll('.', '/');
  const folders = tree.foldersAbove(importer);
  const bases = dots > 0 ? folders.slice(dots - 1, dots) : folders.flatMap((folder) => [folder, `${folder}/src`]);
  const stems = bases.map((base) => posix.join(base, path));
  const files = stems.flatMap((stem) => [posix.join(stem, '__init__.py'), ...(path ? [`${stem}.py`] : [])]);
  const namespace = (): string | undefined =>
    stems.find((stem) => tree.list(stem).some((file) => file.endsWith('.py')));
  return (
    files.find((file) => file !== importer && tree.has(file)) ??
    namespace()?.concat('/__init__.py').replace(/^\.\//, '')
  );
}

export const python: Language = {
  name: 'python',
  grammar: { expressions: EXPRESSIONS, statements: STATEMENTS },
  semantics,
  lowerModule,
  resolve,
};

import type { Semantics } from '../evaluate/semantics.js';
import type { SourceTree } from '../source-tree.js';
import type { Grammar, Lowering } from './lowering.js';
import type { LanguageName, ModuleSyntax } from './syntax.js';

/** A front end. */
export interface Language {
  name: LanguageName;
  grammar: Grammar;
  semantics: Semantics;
  lowerModule(lower: Lowering): ModuleSyntax;
  /** The file or folder that an import names, relative to the root; undefined if it is not of this project. */
  resolve(specifier: string, importer: string, tree: SourceTree): string | undefined;
}

import type { TextFile } from '../../base/text-file.js';
import type { LanguageName } from '../languages/syntax.js';
import type { SourceTree } from '../source-tree.js';
import type { Machine } from './machine.js';
import type { Semantics } from './semantics.js';
import { now, type Cell, type Value } from './values.js';

/** The file that some code stands in. */
export interface Unit {
  source: TextFile;
  /** For the dialects. The evaluator asks `semantics`. */
  language: LanguageName;
  semantics: Semantics;
  machine: Machine;
  tree: SourceTree;
  importModule(specifier: string): Value;
  /** A name that an `import *` brings, or that needs no import. */
  inherited(name: string): Value | undefined;
}

export class Scope {
  readonly variables = new Map<string, Cell>();
  readonly born = now();

  constructor(
    readonly unit: Unit,
    readonly parent?: Scope,
    readonly isTopLevel = false,
  ) {}

  get machine(): Machine {
    return this.unit.machine;
  }

  get semantics(): Semantics {
    return this.unit.semantics;
  }

  child(): Scope {
    return new Scope(this.unit, this);
  }

  /** A scope for code of this class or instance. */
  within(holder: Value): Scope {
    return this.semantics.scopeWithin?.(holder, this) ?? this.child();
  }

  block(): Scope {
    return this.semantics.blocksHaveScope ? this.child() : this;
  }

  ownerOf(name: string): Scope | undefined {
    return this.variables.has(name) ? this : this.parent?.ownerOf(name);
  }

  lookUp(name: string): Value | undefined {
    return this.ownerOf(name)?.variables.get(name)?.value ?? this.unit.inherited(name);
  }

  define(name: string, value: Value): void {
    this.variables.set(name, { value });
  }
}

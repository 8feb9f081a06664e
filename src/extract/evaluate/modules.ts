import { posix } from 'node:path';
import { appendTo } from '../../base/group-by.js';
import { TextFile } from '../../base/text-file.js';
import type { FrontEnd } from '../languages/load.js';
import type { Lowering } from '../languages/lowering.js';
import { EXPORTED, MODULE_EXPORTS, type Declaration, type ModuleSyntax, type Place } from '../languages/syntax.js';
import { isBundle, languageOf } from '../source-files.js';
import type { SourceTree } from '../source-tree.js';
import { invoke } from './calls.js';
import { evaluate } from './expressions.js';
import { decodeJson } from './library/functions.js';
import type { Machine } from './machine.js';
import { member } from './members.js';
import { Scope, type Unit } from './scope.js';
import { execute } from './statements.js';
import { CIRCULAR, constant, force, lazy, struct, type Namespace, type Value } from './values.js';

interface Module {
  scope: Scope;
  syntax: ModuleSyntax;
  lowering: Lowering;
}

/** Loads the files of one language as they are needed, each once. */
export class Modules {
  readonly #files = new Map<string, Module>();
  readonly #packages = new Map<string, Scope>();
  readonly #initializers = new Map<Scope, (() => void)[]>();
  readonly #imports = new Map<string, Value>();

  constructor(
    private readonly frontEnd: FrontEnd,
    private readonly tree: SourceTree,
    private readonly machine: Machine,
  ) {}

  /** The stretches with a syntax error, in all that has been parsed. */
  get damage(): Place[] {
    return [...this.#files.values()].flatMap(({ lowering }) => lowering.damage);
  }

  /** Runs the top level of a file, or declares the names of its whole package. */
  load(file: string): Scope {
    if (this.#hasPackages) return this.#package(posix.dirname(file));
    return (this.#files.get(file) ?? this.#run(file)).scope;
  }

  /** The scope of a file's own code, which in a package also holds its imports. */
  scopeOf(file: string): Scope {
    const shared = this.load(file);
    return this.#files.get(file)?.scope ?? shared;
  }

  get #hasPackages(): boolean {
    return this.frontEnd.semantics.isPackageFile !== undefined;
  }

  #package(folder: string): Scope {
    let shared = this.#packages.get(folder);
    if (shared) return shared;
    shared = new Scope(this.#unit(new TextFile(folder, '')), undefined, true);
    this.#packages.set(folder, shared);
    for (const file of this.tree.list(folder))
      if (
        this.frontEnd.semantics.isPackageFile?.(file) ||
        (this.tree.named.includes(file) && languageOf(file) === this.frontEnd.name)
      )
        this.#run(file, shared);
    for (const initialize of this.#initializers.get(shared) ?? []) this.machine.detached(initialize);
    return shared;
  }

  #unit(source: TextFile): Unit {
    return {
      source,
      language: this.frontEnd.name,
      semantics: this.frontEnd.semantics,
      machine: this.machine,
      tree: this.tree,
      importModule: (specifier) => this.#import(specifier, source.file),
      inherited: (name) => this.#inherited(source, name),
    };
  }

  #inherited(user: TextFile, name: string): Value | undefined {
    const { semantics } = this.frontEnd;
    const file = semantics.declaringFile?.(name, user, this.tree);
    if (file !== undefined) return this.load(file).variables.get(name)?.value;
    return semantics.seesReexports ? this.#reexported(user.file, name, new Set()) : undefined;
  }

  #run(file: string, shared?: Scope): Module {
    const source = this.tree.read(file) ?? new TextFile(file, '');
    const lowering = this.frontEnd.open(source);
    const module = {
      scope: new Scope(this.#unit(source), shared, true),
      syntax: this.frontEnd.lowerModule(lowering),
      lowering,
    };
    this.#files.set(file, module);
    this.machine.detached(() => {
      for (const declaration of module.syntax.declarations) this.#declare(declaration, module.scope);
      for (const statement of module.syntax.statements) {
        this.machine.refuel();
        execute([statement], module.scope);
      }
    });
    return module;
  }

  #declare({ name, value, runsFirst, at }: Declaration, scope: Scope): void {
    const declared = this.machine.later(() => this.#embedded(at) ?? evaluate(value(), scope));
    (scope.parent ?? scope).variables.set(name, { value: declared, at });
    this.machine.offer({ at, hasRun: () => !declared.compute, run: () => force(declared) });
    if (runsFirst) appendTo(this.#initializers, scope.parent ?? scope, () => invoke(declared, { args: [], scope, at }));
  }

  #embedded(at: Place): Value | undefined {
    const file = this.frontEnd.semantics.embeddedFile?.(at);
    const source = file === undefined ? undefined : this.tree.read(file);
    return source && constant(source.text, at);
  }

  #import(specifier: string, importer: string): Value {
    const key = `${posix.dirname(importer)}\0${specifier}`;
    if (!this.#imports.has(key)) {
      const path = this.frontEnd.resolve(specifier, importer, this.tree);
      this.#imports.set(key, path === undefined ? { kind: 'unknown', module: specifier } : this.#namespace(path));
    }
    return this.#imports.get(key)!;
  }

  #namespace(path: string): Value {
    if (this.#hasPackages) {
      const lookUp = (name: string): Value | undefined => this.#package(path).variables.get(name)?.value;
      return { kind: 'namespace', lookUp, names: () => [] };
    }
    if (path.endsWith('.json')) {
      const json = decodeJson(constant(this.tree.read(path)?.text ?? ''));
      return json.kind === 'struct'
        ? { ...json, fields: new Map([...json.fields, ['default', { value: json }]]) }
        : struct([['default', json]]);
    }
    const source = this.tree.read(path);
    if (source && isBundle(source)) return { kind: 'unknown', module: path };
    const namespace: Namespace = {
      kind: 'namespace',
      lookUp: (name) => this.#exported(path, name, new Set()) ?? this.#implicit(path, name, namespace),
      names: () => this.#exportedNames(path, new Set()),
    };
    return namespace;
  }

  #exported(file: string, name: string, seen: Set<string>): Value | undefined {
    const { variables } = this.load(file);
    const value = (variables.get(EXPORTED + name) ?? variables.get(name))?.value ?? this.#reexported(file, name, seen);
    // `from . import x` in a package's own `__init__.py` means the module x.
    return value && force(value) === CIRCULAR ? undefined : value;
  }

  #reexports(file: string, seen: Set<string>): string[] {
    seen.add(file);
    const specifiers = this.#files.get(file)?.syntax.reexports ?? [];
    return specifiers
      .flatMap((specifier) => this.frontEnd.resolve(specifier, file, this.tree) ?? [])
      .filter((path) => !seen.has(path));
  }

  #reexported(file: string, name: string, seen: Set<string>): Value | undefined {
    for (const path of this.#reexports(file, seen)) {
      const value = this.#hasPackages ? this.#package(path).lookUp(name) : this.#exported(path, name, seen);
      if (value) return value;
    }
    return undefined;
  }

  /** A module within a package, or a member of what a CommonJS module assigns to `module.exports`. */
  #implicit(file: string, name: string, namespace: Namespace): Value | undefined {
    const scope = this.load(file);
    const specifier = this.frontEnd.semantics.submodule?.(file, name);
    if (specifier !== undefined) {
      const inner = this.#import(specifier, file);
      return inner.kind === 'namespace' ? inner : undefined;
    }
    const whole = scope.variables.get(EXPORTED + MODULE_EXPORTS)?.value;
    if (whole) return name === 'default' ? whole : lazy(() => member(whole, name, scope));
    return name === 'default' ? namespace : undefined;
  }

  #exportedNames(file: string, seen: Set<string>): string[] {
    this.load(file);
    const passedOn = this.#reexports(file, seen).flatMap((path) => this.#exportedNames(path, seen));
    return [...(this.#files.get(file)?.syntax.exports ?? []), ...passedOn];
  }
}

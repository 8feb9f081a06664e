import type { TextFile } from '../../base/text-file.js';
import type { JsonSchema } from '../../catalog/model.js';
import type { Place } from '../languages/syntax.js';
import type { Reading } from '../schemas/reading.js';
import type { SourceTree } from '../source-tree.js';
import type { Arguments } from './calls.js';
import type { Library } from './library/index.js';
import type { Call } from './machine.js';
import type { Scope } from './scope.js';
import type { Class, Closure, Struct, Value } from './values.js';

/** Gives the result of a call that is not worth following, or cannot be followed. It registers nothing. */
export type CallModel = (call: Call) => Value | undefined;

/**
 * All that differs between languages once they are lowered. A language must answer each question, so that none takes
 * another's behaviour unasked; a hook that it leaves out does nothing.
 */
export interface Semantics {
  /** Whether a block has variables of its own, or shares those of its function. */
  blocksHaveScope: boolean;
  /** Whether an empty list or map fails a test. */
  emptyIsFalse: boolean;
  /** Whether a member of null is undefined, as after `?.`. Otherwise it is unknown. */
  nullHasMembers: boolean;
  /** Whether `text[0]` is a text, and not a byte or a character code. */
  indexGivesText: boolean;

  /** Whether a call may leave out an argument that has no default. Otherwise code that was not seen gives it. */
  argumentsAreOptional: boolean;
  /** Whether `f(g())` passes each result of `g` as an argument. */
  spreadsResults: boolean;
  /** Whether a parameter whose value is unknown is an instance of its declared type. */
  trustsDeclaredTypes: boolean;
  /** Whether a function that is never named is certain never to be called. */
  callsOnlyByName: boolean;
  /** Whether a call may be put off until its result is needed. Not where schemas are built by changing an object. */
  callsCanWait: boolean;
  /** Chooses among the functions that share a name, and fits the arguments to the one chosen. */
  overloadFor?(closure: Closure, site: Arguments): [Closure, Arguments];

  /** Whether calling a type makes an instance. Otherwise it converts its argument. */
  typesConstruct: boolean;
  /** Whether an instance has only what its classes declare or set. */
  instancesAreSealed: boolean;
  /** Whether the value of a class's member may name an earlier one, with no class before it. */
  membersSeeEachOther: boolean;
  /** The scope of the code within a class, where it sees more than the scope around the class. */
  scopeWithin?(holder: Value, outer: Scope): Scope;
  /** The method that runs when an instance is called. */
  callKey?: string;
  /** The member under which an instance has its class. */
  classKey?: string;
  /** Finds what an instance has from its type, in place of a search through the bases. */
  memberOfType?(type: Class, key: string, instance: Struct): Value | undefined;
  /** Fills in an instance of a class that declares no constructor. */
  defaultConstructor?(type: Class, instance: Struct, site: Arguments): void;

  /** Whether the statements of a file run when it is loaded, so that any file may register something. */
  runsTopLevel: boolean;
  /** Whether a file sees the names that it re-exports, as after Python's `import *`. */
  seesReexports: boolean;
  /** Set where the files of a folder share their declarations, and an import names the folder. */
  isPackageFile?(file: string): boolean;
  /** The file that declares a name which this one uses without importing it. */
  declaringFile?(name: string, user: TextFile, tree: SourceTree): string | undefined;
  /** The specifier of a module that is a member of this file's, as in a Python package. */
  submodule?(file: string, name: string): string | undefined;
  /** The file whose text the compiler puts into this declaration. */
  embeddedFile?(at: Place): string | undefined;

  library: Library;
  /** Tried in order, on each call to which no dialect gave a result. */
  models: CallModel[];
  /** Whether a schema that a library converts is a plain object, which code may go on to read and change. */
  convertsToObjects: boolean;
  /** The schema that one of the project's types stands for. */
  schemaOfType(type: Class, reading: Reading): JsonSchema;
  /** Set where a handler's declared types name its fields: the keys that a type has in JSON. */
  keysOfType?(type: Class): string[];
}

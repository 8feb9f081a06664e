import type { JsonSchema, Pack } from '../../catalog/model.js';
import type { Call } from '../evaluate/machine.js';
import type { Scope } from '../evaluate/scope.js';
import type { Struct, Value } from '../evaluate/values.js';
import type { LanguageName, Place } from '../languages/syntax.js';
import type { Reading } from '../schemas/reading.js';
import type { Sightings } from '../sightings.js';

export type SchemaReader = (reading: Reading) => JsonSchema;

/** A pack as the source states it. Nothing in it is computed until the catalog is made. */
export interface Definition {
  kind: Pack['kind'];
  name: Value;
  at: Place;
  description?: Value;
  input?: SchemaReader;
  output?: SchemaReader;
  annotations?: Value;
  errors?: Value;
  handler?: Value;
  /** Its name is written as that of another object, as in `Name: other.Name`. */
  isCopy?: boolean;
  /** The object that it was read from. */
  object?: Struct;
  /** The server or registry that it is added to. */
  server?: Value;
  /** Its server ignores a later tool of the same name, where most let that one win. */
  isFinal?: boolean;
  /** What a server's rules choose it by, besides its name. */
  tags?: Value;
  /** The arguments of the call that registered it, by which the result of that call is known. */
  call?: Value[];
}

/** One way of registering. */
export interface Dialect {
  languages: LanguageName[];
  /** Code that does not match this is not run for this dialect's sake. */
  cue?: RegExp;
  /** Sees the top level of each file that matches its cue, before any function is run. */
  loaded?(file: Scope, sightings: Sightings): void;
  /** Sees each call that is made, and may give its result. */
  called?(call: Call, sightings: Sightings): Value | undefined;
  /** Sees each object that is made. */
  created?(object: Struct, scope: Scope, sightings: Sightings): void;
}

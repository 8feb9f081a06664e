import { TextFile } from '../../../base/text-file.js';
import type { Semantics } from '../../evaluate/semantics.js';
import { sdkObject } from '../../models/sdk-object.js';
import { unknownSchema } from '../../schemas/reading.js';
import type { Language } from '../language.js';
import { classpath } from './classpath.js';
import { library } from './library.js';
import { accessor, hiddenByField, escaped, mapper, unindented } from './models.js';
import type { Finder } from './names.js';
import { overloadFor } from './overloads.js';
import { scopeOfMembers } from './scopes.js';

/** What Rust, C#, Java and Kotlin agree on. */
export const compiled: Semantics = {
  blocksHaveScope: true,
  emptyIsFalse: false,
  nullHasMembers: false,
  indexGivesText: false,

  argumentsAreOptional: true,
  spreadsResults: false,
  trustsDeclaredTypes: false,
  callsOnlyByName: false,
  callsCanWait: false,
  overloadFor,

  typesConstruct: true,
  instancesAreSealed: false,
  membersSeeEachOther: false,
  scopeWithin: scopeOfMembers,

  runsTopLevel: false,
  seesReexports: false,

  library,
  models: [sdkObject, accessor, hiddenByField, mapper, classpath, unindented, escaped],
  convertsToObjects: false,
  schemaOfType: unknownSchema,
};

export const resolverFor =
  (find: Finder): Language['resolve'] =>
  (specifier, importer, tree) =>
    find(specifier, tree.read(importer) ?? new TextFile(importer, ''), tree);

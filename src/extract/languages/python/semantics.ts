import type { Semantics } from '../../evaluate/semantics.js';
import { toolCopy } from '../../models/tool-copy.js';
import { translated } from '../../models/translated.js';
import { pythonSchema } from '../../schemas/python.js';
import { fillFields, withExplicitSelf } from './classes.js';
import { FUNCTIONS } from './library.js';

export const semantics: Semantics = {
  blocksHaveScope: false,
  emptyIsFalse: true,
  nullHasMembers: false,
  indexGivesText: true,

  // A missing argument is given by a decorator, such as one for a command line.
  argumentsAreOptional: false,
  spreadsResults: false,
  trustsDeclaredTypes: false,
  callsOnlyByName: false,
  callsCanWait: true,
  overloadFor: withExplicitSelf,

  typesConstruct: true,
  instancesAreSealed: false,
  membersSeeEachOther: true,
  callKey: '__call__',
  classKey: '__class__',
  defaultConstructor: fillFields,

  runsTopLevel: true,
  seesReexports: true,
  submodule: (file, name) => (file.endsWith('__init__.py') ? `.${name}` : undefined),

  library: { functions: FUNCTIONS },
  models: [translated, toolCopy],
  convertsToObjects: true,
  schemaOfType: pythonSchema,
};

import type { Semantics } from '../../evaluate/semantics.js';
import { converter } from '../../models/converter.js';
import { indirect } from '../../models/indirect.js';
import { translated } from '../../models/translated.js';
import { unknownSchema } from '../../schemas/reading.js';
import { FUNCTIONS, replace } from './library.js';

export const semantics: Semantics = {
  blocksHaveScope: true,
  emptyIsFalse: false,
  nullHasMembers: true,
  indexGivesText: true,

  argumentsAreOptional: true,
  spreadsResults: false,
  trustsDeclaredTypes: false,
  callsOnlyByName: false,
  callsCanWait: true,

  typesConstruct: true,
  instancesAreSealed: true,
  membersSeeEachOther: false,
  classKey: 'constructor',

  runsTopLevel: true,
  seesReexports: false,

  library: { functions: FUNCTIONS, textMethods: { replace } },
  models: [translated, converter, indirect],
  convertsToObjects: true,
  // The types of its fields are not lowered.
  schemaOfType: unknownSchema,
};

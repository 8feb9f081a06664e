import { posix } from 'node:path';
import type { Semantics } from '../../evaluate/semantics.js';
import { reflected } from '../../models/reflected.js';
import { tidied } from '../../models/tidied.js';
import { translated } from '../../models/translated.js';
import { goSchema, jsonName } from '../../schemas/go.js';
import { isSourceFile } from '../../source-files.js';
import { embeddedFile } from './embed.js';
import { FUNCTIONS } from './library.js';
import { goMember } from './members.js';

export const semantics: Semantics = {
  blocksHaveScope: true,
  emptyIsFalse: false,
  nullHasMembers: false,
  indexGivesText: false,

  argumentsAreOptional: true,
  spreadsResults: true,
  trustsDeclaredTypes: true,
  callsOnlyByName: true,
  callsCanWait: true,

  typesConstruct: false,
  instancesAreSealed: false,
  membersSeeEachOther: false,
  memberOfType: goMember,

  runsTopLevel: false,
  seesReexports: true,
  isPackageFile: (file) => file.endsWith('.go') && isSourceFile(posix.basename(file)),
  embeddedFile,

  library: { functions: FUNCTIONS },
  models: [translated, reflected, tidied],
  convertsToObjects: false,
  schemaOfType: goSchema,
  keysOfType: ({ syntax }) => syntax.members.flatMap((field) => jsonName(field) ?? []),
};

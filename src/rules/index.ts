import { badSuppression } from './bad-suppression.js';
import { badWiring } from './bad-wiring.js';
import type { RuleDefinition } from './definition.js';
import { duplicateRecord } from './duplicate-record.js';
import { invalidRecipe } from './invalid-recipe.js';
import { missingField } from './missing-field.js';
import { missingPath } from './missing-path.js';
import { recipeFailed } from './recipe-failed.js';
import { serverMismatch } from './server-mismatch.js';
import { staleCount } from './stale-count.js';
import { staleQuote } from './stale-quote.js';
import { staleRegion } from './stale-region.js';
import { staleStatus } from './stale-status.js';
import { undocumented } from './undocumented.js';
import { unknownInput } from './unknown-input.js';
import { unknownName } from './unknown-name.js';
import { unknownOutput } from './unknown-output.js';
import { unknownRecord } from './unknown-record.js';
import { unreadableFile } from './unreadable-file.js';
import { unresolvedRegistration } from './unresolved-registration.js';
import { wrongChain } from './wrong-chain.js';
import { wrongRequired } from './wrong-required.js';
import { wrongSiteUrl } from './wrong-site-url.js';
import { wrongType } from './wrong-type.js';
import { wrongValue } from './wrong-value.js';

/** Every rule. One with no `judge` describes findings that are made elsewhere. */
export const RULES: readonly RuleDefinition[] = [
  staleCount,
  unknownName,
  undocumented,
  unknownInput,
  unknownOutput,
  missingField,
  wrongRequired,
  wrongType,
  wrongValue,
  wrongChain,
  staleStatus,
  missingPath,
  wrongSiteUrl,
  staleQuote,
  staleRegion,
  unknownRecord,
  duplicateRecord,
  invalidRecipe,
  badWiring,
  recipeFailed,
  serverMismatch,
  unresolvedRegistration,
  unreadableFile,
  badSuppression,
];

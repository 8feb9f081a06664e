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
import { staleManifest } from './stale-manifest.js';
import { staleQuote } from './stale-quote.js';
import { staleRegion } from './stale-region.js';
import { staleStatus } from './stale-status.js';
import { undocumented } from './undocumented.js';
import { unknownEnv } from './unknown-env.js';
import { unknownFlag } from './unknown-flag.js';
import { unknownInput } from './unknown-input.js';
import { unknownName } from './unknown-name.js';
import { unknownOutput } from './unknown-output.js';
import { unknownPrompt } from './unknown-prompt.js';
import { unknownRecord } from './unknown-record.js';
import { unknownResource } from './unknown-resource.js';
import { unreadableFile } from './unreadable-file.js';
import { unresolvedRegistration } from './unresolved-registration.js';
import { wrongChain } from './wrong-chain.js';
import { wrongLaunch } from './wrong-launch.js';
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
  wrongLaunch,
  unknownFlag,
  unknownEnv,
  unknownPrompt,
  unknownResource,
  staleManifest,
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

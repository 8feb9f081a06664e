import { badSuppression } from './bad-suppression.js';
import { badWiring } from './bad-wiring.js';
import type { RuleDefinition } from './definition.js';
import { duplicateRecord } from './duplicate-record.js';
import { invalidRecipe } from './invalid-recipe.js';
import { missingPath } from './missing-path.js';
import { recipeFailed } from './recipe-failed.js';
import { serverMismatch } from './server-mismatch.js';
import { staleCount } from './stale-count.js';
import { staleQuote } from './stale-quote.js';
import { unknownRecord } from './unknown-record.js';
import { unreadableFile } from './unreadable-file.js';
import { wrongSiteUrl } from './wrong-site-url.js';

/** Every rule. One with no `judge` describes findings that are made elsewhere. */
export const RULES: readonly RuleDefinition[] = [
  staleCount,
  missingPath,
  wrongSiteUrl,
  staleQuote,
  unknownRecord,
  duplicateRecord,
  invalidRecipe,
  badWiring,
  recipeFailed,
  serverMismatch,
  unreadableFile,
  badSuppression,
];

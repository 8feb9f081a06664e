import { badSuppression } from './bad-suppression.js';
import type { RuleDefinition } from './definition.js';
import { staleCount } from './stale-count.js';
import { unreadableFile } from './unreadable-file.js';

/** Every rule. One with no `judge` describes findings that are made elsewhere. */
export const RULES: readonly RuleDefinition[] = [staleCount, unreadableFile, badSuppression];

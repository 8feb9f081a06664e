import type { Token } from '../../claims/document/passage.js';
import { drifted, unchecked, type Finding, type Verdict } from '../../verdicts/model.js';
import type { RuleDefinition } from '../definition.js';

type Details = Pick<Finding, 'subject' | 'message'> &
  Partial<Pick<Finding, 'severity' | 'token' | 'truth' | 'definedAt' | 'fix'>>;

/** A finding of a rule at a token, with the rule's own severity unless the details give another. */
export function driftAt({ id, severity }: RuleDefinition, { text, span }: Token, details: Details): Verdict {
  const given = Object.entries(details).filter(([, value]) => value !== undefined);
  return drifted({ rule: id, severity, ...span, token: text, ...(Object.fromEntries(given) as Details) });
}

export function uncheckedAt({ id }: RuleDefinition, { text, span }: Token, reason: string): Verdict {
  return unchecked({ rule: id, ...span, token: text, reason });
}

export function placeOf({ span }: Token): string {
  return `${span.file}:${span.line}:${span.column}`;
}

const MOST_LISTED = 20;

/** Names for a message, cut short where there are too many to read. */
export function listOf(names: readonly string[]): string {
  const more = names.length - MOST_LISTED;
  return more > 0 ? `${names.slice(0, MOST_LISTED).join(', ')} and ${more} more` : names.join(', ');
}

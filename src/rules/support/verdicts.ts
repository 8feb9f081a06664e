import type { Token } from '../../claims/document/passage.js';
import type { Fate } from '../../claims/names/former.js';
import { drifted, unchecked, type Finding, type Grounds, type Verdict } from '../../verdicts/model.js';
import type { RuleDefinition } from '../definition.js';

type Details = Pick<Finding, 'subject' | 'message'> &
  Partial<Pick<Finding, 'severity' | 'token' | 'truth' | 'definedAt' | 'fix'>>;

type Claim = Grounds['claim'];

/** A mismatch at a token, with the rule's own severity unless the details give another. Give its claim to have it weighed. */
export function driftAt(
  { id, severity }: RuleDefinition,
  token: Token,
  { claim, ...details }: Details & { claim?: Claim },
): Verdict {
  const given = Object.fromEntries(Object.entries(details).filter(([, value]) => value !== undefined)) as Details;
  return { ...drifted({ rule: id, severity, ...token.span, token: token.text, ...given }), grounds: { token, claim } };
}

export function verifiedAt({ id }: RuleDefinition, token: Token, claim?: Claim): Verdict {
  return { status: 'verified', rule: id, grounds: { token, claim } };
}

/** For a claim whose truth is not known. Whether its words mean what they seem to is for the cues to say. */
export function uncheckedAt({ id }: RuleDefinition, token: Token, reason: string, claim?: Claim): Verdict {
  return { ...unchecked({ rule: id, ...token.span, token: token.text, reason }), grounds: { token, claim } };
}

/** A sentence to append after "any more", with its leading space. */
export function tellFate({ successor, isRename }: Fate): string {
  if (successor === undefined) return '';
  return isRename ? ` It is now "${successor}".` : ` Did you mean "${successor}"?`;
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

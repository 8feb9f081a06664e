import type { NameClaim } from '../../claims/names/model.js';
import type { Subject } from '../../claims/names/subjects.js';
import type { Evidence } from '../rule.js';
import { placeOf } from './verdicts.js';

/** Each name in the docs once, though a list and a sentence may both have read it. Prompts and idle echoes are dropped. */
export function distinctNames({ claims }: Evidence): NameClaim[] {
  const byPlace = new Map<string, NameClaim>();
  const usedAsNames = new Set(claims('name').flatMap(({ role, token }) => (role === 'echo' ? [] : [token.text])));
  for (const { role, token } of claims('name')) if (role === 'prompt') usedAsNames.delete(token.text);
  for (const claim of claims('name')) {
    if (!usedAsNames.has(claim.token.text)) continue;
    const place = placeOf(claim.token);
    if (!byPlace.has(place)) byPlace.set(place, claim);
  }
  return [...byPlace.values()];
}

/** What the claims name in full. A pipeline's prefix is commonly left off. */
export function subjectsNamed(claims: readonly NameClaim[]): Set<Subject> {
  return new Set(
    claims.flatMap(({ resolution }) =>
      resolution && (resolution.spelling !== 'shorthand' || resolution.subject.kind === 'pipeline')
        ? [resolution.subject]
        : [],
    ),
  );
}

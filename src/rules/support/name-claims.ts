import { NAME_FORMS, type NameClaim } from '../../claims/names/model.js';
import type { Evidence } from '../rule.js';
import { placeOf } from './verdicts.js';

/** Each name in the docs once, though a list and a sentence may both have read it. */
export function distinctNames({ claims }: Evidence): NameClaim[] {
  const byPlace = new Map<string, NameClaim>();
  for (const claim of claims('name')) {
    const place = placeOf(claim.token);
    const first = byPlace.get(place);
    // The first reader knows its role best, and a later one may be surer that it is a name.
    if (!first) byPlace.set(place, claim);
    else if (NAME_FORMS.indexOf(claim.form) < NAME_FORMS.indexOf(first.form))
      byPlace.set(place, { ...first, form: claim.form });
  }
  return [...byPlace.values()];
}

/** What the claims name in full. A pipeline's prefix is commonly left off. */
export function subjectsNamed(claims: readonly NameClaim[]): string[] {
  return claims.flatMap(({ resolution, role }) =>
    resolution && role !== 'aside' && (resolution.spelling !== 'shorthand' || resolution.subject.kind === 'pipeline')
      ? [resolution.subject.name]
      : [],
  );
}

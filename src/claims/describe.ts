import type { DocClaim, PackClaim } from './index.js';

const NAME_FORMS = {
  listed: 'a name in a list of tools',
  called: 'the name of a tool',
  shaped: "a name of the registry's own shape",
  'look-alike': 'a word that may be a name',
};

/** What a reader took some words for. A kind of claim that is not known here may say so itself. */
export function describeClaim(given: { kind: string; takenFor?: string }): string {
  const claim = given as PackClaim | DocClaim;
  switch (claim.kind) {
    case 'count':
      return `a count of ${claim.form === 'group' ? 'the list under it' : [...claim.qualifiers, claim.thing].join(' ')}`;
    case 'name':
      if (!claim.resolution) return NAME_FORMS[claim.form];
      return `${claim.role === 'entry' ? 'the entry' : 'a mention'} of ${claim.resolution.subject.name}`;
    case 'fields':
      return `an ${claim.side} of ${claim.subject.name}, in ${claim.form === 'example' ? 'an example' : 'a description'}`;
    case 'former-field':
      return `a former ${claim.side} of ${claim.subject}`;
    case 'chain':
      return `the steps of ${claim.pipeline.name}`;
    default:
      return given.takenFor ?? `a ${given.kind}`;
  }
}

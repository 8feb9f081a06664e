import { PackError } from './errors.js';

/** How to hold one kind of claim against ground truth. */
export interface Auditor<Claim, Name, Fact> {
  /** The plural, for the summary. */
  things: string;
  /** The fields that say which thing is claimed. A claim with none but blank ones is dropped. */
  nameOf(claim: Claim): Name;
  /** What is really there. A `PackError` that it throws is the reason why the thing is missing. */
  find(name: Name): Promise<Fact>;
  /** Why the fact falls short of the claim, if it does. */
  mismatch?(claim: Claim, fact: Fact): string | undefined;
}

export interface Audit<Name, Fact> {
  verified: Fact[];
  missing: (Name & { reason: string })[];
  all_present: boolean;
  summary: string;
}

/** Claims about one thing count once, but each must hold: a bare repeat cannot hide a wrong detail. */
function groupByName<Claim>(claims: Claim[], nameOf: (claim: Claim) => Record<string, string>): Claim[][] {
  const groups = new Map<string, Claim[]>();
  for (const claim of claims) {
    const name = nameOf(claim);
    if (Object.values(name).every((part) => part === '')) continue;
    const key = JSON.stringify(name);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(claim);
  }
  return [...groups.values()];
}

/** A false claim is a result, never a failure. An audit of nothing fails, since it would pass whatever happened. */
export async function audit<Claim, Name extends Record<string, string>, Fact>(
  claims: Claim[],
  { things, nameOf, find, mismatch }: Auditor<Claim, Name, Fact>,
): Promise<Audit<Name, Fact>> {
  const groups = groupByName(claims, nameOf);
  if (groups.length === 0) throw new PackError('invalid_input', `"expected" names no ${things}: every entry is blank.`);
  const verified: Fact[] = [];
  const missing: Audit<Name, Fact>['missing'] = [];
  for (const group of groups) {
    const name = nameOf(group[0]!);
    try {
      const fact = await find(name);
      const reason = group.map((claim) => mismatch?.(claim, fact)).find(Boolean);
      if (reason) missing.push({ ...name, reason });
      else verified.push(fact);
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
      missing.push({ ...name, reason: error.message });
    }
  }
  const tally = `${verified.length} of ${groups.length} claimed ${things} verified`;
  return { verified, missing, all_present: missing.length === 0, summary: `${tally}; ${missing.length} missing` };
}

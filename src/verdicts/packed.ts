import { verified, type RuleId, type Verdict } from './model.js';

/** Verdicts as plain data, without their grounds. Of the verified ones only the number is left. */
export interface PackedVerdicts {
  verified: Map<RuleId, number>;
  others: Verdict[];
}

export function pack(verdicts: readonly Verdict[]): PackedVerdicts {
  const packed: PackedVerdicts = { verified: new Map(), others: [] };
  for (const verdict of verdicts) {
    if (verdict.status === 'verified') packed.verified.set(verdict.rule, (packed.verified.get(verdict.rule) ?? 0) + 1);
    else packed.others.push({ ...verdict, grounds: undefined });
  }
  return packed;
}

export function unpack(packed: PackedVerdicts): Verdict[] {
  const repeated = Array.from(packed.verified, ([rule, count]) => Array<Verdict>(count).fill(verified(rule)));
  return packed.others.concat(...repeated);
}

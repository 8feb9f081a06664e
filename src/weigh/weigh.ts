import type { Doc } from '../claims/doc.js';
import { skillNamesOf } from '../claims/language/agent-files.js';
import type { NameClaim } from '../claims/names/model.js';
import type { Cue, Knowledge, Mismatch } from '../cues/cue.js';
import { cuesFor } from '../cues/index.js';
import { siteFinder } from '../cues/site.js';
import type { Finding, Signal, Verdict } from '../verdicts/model.js';
import type { Pool } from './pool.js';

const RANK = { hint: 1, statement: 2, proof: 3 };

/** A cue is asked only when its answer is needed, since some of them search the code. */
function* signalsOf(mismatch: Mismatch, cues: readonly Cue[]): Generator<Signal, undefined> {
  for (const cue of cues) {
    const { id, effect, strength, reason } = cue;
    const answer = cue.fires(mismatch);
    if (answer) yield { cue: id, effect, strength, reason: answer === true ? reason : answer };
  }
}

/** The strongest signal for drift overrules the weaker ones against it. A tie goes against. Any of them bars a fix. */
function decide(mismatch: Mismatch, cues: readonly Cue[]): Verdict {
  const { finding } = mismatch;
  const first = (test: (cue: Cue) => boolean): Signal | undefined =>
    signalsOf(mismatch, cues.filter(test)).next().value;
  const confirming = cues.filter(({ effect }) => effect === 'confirms');
  const support = Math.max(0, ...Array.from(signalsOf(mismatch, confirming), ({ strength }) => RANK[strength]));

  const excuse = first(({ effect, strength }) => effect === 'excuses' && RANK[strength] >= support);
  if (excuse) {
    const { rule, file, line, token } = finding;
    return { status: 'unchecked', claim: { rule, file, line, token, reason: excuse.reason, cue: excuse.cue } };
  }
  const weighed: Finding = { ...finding };
  if (first(({ effect, strength }) => effect === 'doubts' && RANK[strength] >= support)) weighed.severity = 'warning';
  if (finding.fix !== undefined && first(({ effect }) => effect !== 'confirms')) delete weighed.fix;
  return { status: 'drifted', finding: weighed };
}

const isSureName = ({ status, grounds }: Verdict): boolean =>
  status === 'drifted' && grounds?.claim?.kind === 'name' && (grounds.claim as NameClaim).form !== 'look-alike';

/** Absent for claims that need no catalog. */
export interface Scene extends Pick<Knowledge, 'catalog' | 'names' | 'fileUsing' | 'fileDefining'> {
  pool: Pool;
}

/** The one place that turns a mismatch into an error, a warning or an unchecked claim, and that allows its fix. */
export function weigh(verdicts: readonly Verdict[], docs: readonly Doc[], scene?: Scene): Verdict[] {
  const siteOf = siteFinder(docs);
  const known: Knowledge = {
    fileUsing: () => undefined,
    fileDefining: () => undefined,
    ...scene,
    siteOf: (token) => siteOf(token)!,
    skills: scene?.pool('skills', docs.flatMap(skillNamesOf)) ?? new Set(),
    proposed: verdicts.flatMap((verdict) => (verdict.status === 'drifted' ? verdict.finding : [])),
    deadNames: new Set(),
  };
  const weighOne = (verdict: Verdict): Verdict => {
    const { grounds } = verdict;
    if (verdict.status !== 'drifted' || !grounds?.claim) return verdict;
    const site = siteOf(grounds.token);
    if (!site) return verdict;
    const mismatch = { claim: grounds.claim, finding: verdict.finding, site, known };
    const cues = cuesFor(grounds.claim.kind);
    return { ...decide(mismatch, cues), grounds: { ...grounds, signals: () => [...signalsOf(mismatch, cues)] } };
  };
  // Names go first, since one that is dead on one page is evidence on the others.
  const early = new Map(verdicts.filter(isSureName).map((verdict) => [verdict, weighOne(verdict)]));
  const dead = [...early.values()].flatMap(({ status, grounds }) => (status === 'drifted' ? grounds!.token.text : []));
  if (scene) known.deadNames = scene.pool('dead names', dead);
  return verdicts.map((verdict) => early.get(verdict) ?? weighOne(verdict));
}

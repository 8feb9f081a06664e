import type { Doc } from '../claims/doc.js';
import type { Config } from '../config/load.js';
import type { Cue, Knowledge, Mismatch } from '../cues/cue.js';
import { cuesFor } from '../cues/index.js';
import { siteOf } from '../cues/site.js';
import type { Finding, Signal, Verdict } from '../verdicts/model.js';
import { codeSearch } from './code-search.js';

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

export interface Scene extends Pick<Knowledge, 'catalog' | 'names'> {
  config: Config;
  docs: readonly Doc[];
}

/** The one place that turns a mismatch into an error, a warning or an unchecked claim, and that allows its fix. */
export function weigh(verdicts: readonly Verdict[], { config, docs, catalog, names }: Scene): Verdict[] {
  const byFile = new Map(docs.map((doc) => [doc.source.file, doc]));
  const known: Knowledge = {
    catalog,
    names,
    siteOf: (token) => siteOf(byFile.get(token.span.file)!, token),
    fileUsing: codeSearch(config, byFile),
    deadNames: new Set(),
  };
  return verdicts.map((verdict) => {
    const { grounds } = verdict;
    if (verdict.status !== 'drifted' || !grounds?.claim || !byFile.has(grounds.token.span.file)) return verdict;
    const mismatch = { claim: grounds.claim, finding: verdict.finding, site: known.siteOf(grounds.token), known };
    const cues = cuesFor(grounds.claim.kind);
    return { ...decide(mismatch, cues), grounds: { ...grounds, signals: () => [...signalsOf(mismatch, cues)] } };
  });
}

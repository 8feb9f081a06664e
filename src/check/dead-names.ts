import type { Catalog, GroundTruth } from '../catalog/model.js';
import type { Config } from '../config/load.js';
import { judgePacks } from '../rules/judge.js';
import type { OpenDocs } from '../rules/open-docs.js';
import type { Finding } from '../verdicts/model.js';

/** Where the docs use a name that only the old catalog has. */
export function findDeadNames(
  { config, truth, opened }: { config: Config; truth: GroundTruth; opened: Pick<OpenDocs, 'docs'> },
  earlier: Catalog,
): Finding[] {
  const verdicts = judgePacks(opened.docs, { config, truth, earlier, wholeProject: false });
  return verdicts.flatMap((verdict) => (verdict.status === 'drifted' ? verdict.finding : []));
}

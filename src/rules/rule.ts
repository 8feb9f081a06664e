import type { GroundTruth } from '../catalog/model.js';
import type { Claim, ClaimOf } from '../claims/index.js';
import type { NameIndex } from '../claims/names/name-index.js';
import type { Config } from '../config/load.js';
import type { Verdict } from '../verdicts/model.js';
import type { RuleDefinition } from './definition.js';

/** All that a rule may look at. */
export interface Evidence {
  config: Config;
  truth: GroundTruth;
  names: NameIndex;
  /** False when only some files are checked, so that the absence of a claim proves nothing. */
  wholeProject: boolean;
  /** The claims of one kind in all the docs, in the order of the files. */
  claims<Kind extends Claim['kind']>(kind: Kind): readonly ClaimOf<Kind>[];
  /** The records that are declared in the docs which this check leaves out. */
  recordsElsewhere: readonly ClaimOf<'record'>[];
}

export interface Rule extends RuleDefinition {
  judge(evidence: Evidence): Iterable<Verdict>;
}

import type { Catalog, GroundTruth } from '../catalog/model.js';
import type { ClaimsByKind, DocClaim, PackClaim } from '../claims/index.js';
import type { FormerNames } from '../claims/names/former.js';
import type { NameIndex } from '../claims/names/name-index.js';
import type { NameStyle } from '../claims/names/name-style.js';
import type { RecordClaim } from '../claims/readers/records.js';
import type { Config } from '../config/load.js';
import type { Verdict } from '../verdicts/model.js';
import type { RuleDefinition } from './definition.js';

/** All that a rule about packs may look at. */
export interface Evidence {
  config: Config;
  truth: GroundTruth;
  names: NameIndex;
  style: NameStyle;
  /** The catalog as it was at the ref or snapshot that `since` gives, and what it had that this one lacks. */
  earlier?: Catalog;
  former?: FormerNames;
  /** False when only some files are checked, so that the absence of a claim proves nothing. */
  wholeProject: boolean;
  claims: ClaimsByKind<PackClaim>;
}

export interface Rule extends RuleDefinition {
  judge(evidence: Evidence): Iterable<Verdict>;
}

/** All that a rule about files, addresses or records may look at. */
export interface DocEvidence {
  config: Config;
  claims: ClaimsByKind<DocClaim>;
  /** The records that are declared in the docs which this check leaves out. */
  recordsElsewhere: readonly RecordClaim[];
}

/** A rule that needs no catalog, and so can run while that is being read. */
export interface DocRule extends RuleDefinition {
  judgeDocs(evidence: DocEvidence): Iterable<Verdict>;
}

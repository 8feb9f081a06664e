import type { Catalog, HandlerFields } from '../catalog/model.js';
import type { ClaimsByKind, DocClaim, PackClaim } from '../claims/index.js';
import type { FormerNames } from '../claims/names/former.js';
import type { NameIndex } from '../claims/names/name-index.js';
import type { NameStyle } from '../claims/names/name-style.js';
import type { RecordClaim } from '../claims/readers/records.js';
import type { Config } from '../config/load.js';
import type { Verdict } from '../verdicts/model.js';
import type { Pool } from '../weigh/pool.js';
import type { RuleDefinition } from './definition.js';

/** Makes something once for all the pages of a check. */
type Once = <Value>(name: string, make: () => Value) => Value;

/** All that a rule about packs may look at. It sees one page at a time. */
export interface Evidence {
  config: Config;
  truth: { catalog: Catalog; handlerFields(pack: string): HandlerFields | undefined };
  names: NameIndex;
  style: NameStyle;
  /** The catalog as it was at the ref or snapshot that `since` gives, and what it had that this one lacks. */
  earlier?: Catalog;
  former?: FormerNames;
  /** False when only some files are checked, so that the absence of a claim proves nothing. */
  wholeProject: boolean;
  claims: ClaimsByKind<PackClaim>;
  pool: Pool;
  once: Once;
}

export interface Rule extends RuleDefinition {
  judge(evidence: Evidence): Iterable<Verdict>;
  /** What concerns no one page. It runs once, where all the pages are checked. */
  judgeProject?(evidence: Evidence): Iterable<Verdict>;
}

/** All that a rule about files or addresses may look at. */
export interface DocEvidence {
  config: Config;
  claims: ClaimsByKind<DocClaim>;
  once: Once;
}

/** A rule that needs no catalog, and so can run while that is being read. */
export interface DocRule extends RuleDefinition {
  judgeDocs(evidence: DocEvidence): Iterable<Verdict>;
}

export interface RecordRule extends RuleDefinition {
  /** `elsewhere` has those that are declared in the docs which this check leaves out. */
  judgeRecords(records: readonly RecordClaim[], elsewhere: readonly RecordClaim[]): Iterable<Verdict>;
}

import type { Change } from '../catalog/change.js';
import type { Unresolved } from '../catalog/model.js';
import type { Finding, RuleId, Severity, Signal, Unchecked, Verdict } from './model.js';

export interface Tally {
  verified: number;
  drifted: number;
  unchecked: number;
}

export interface Summary extends Tally {
  errors: number;
  warnings: number;
  baselined: number;
  suppressed: number;
}

export interface BaselineEntry {
  file: string;
  rule: RuleId;
  subject: string;
  token: string;
  truth: string;
  count: number;
}

/** The outcome of a check, as `check --format json` prints it. */
export interface Report {
  version: 1;
  /** Sorted by place. Baselined and suppressed findings are left out. */
  findings: Finding[];
  summary: Summary;
  byRule: Partial<Record<RuleId, Tally>>;
  unchecked: Unchecked[];
  /** Baseline entries that no finding matches any more. */
  staleBaseline: BaselineEntry[];
}

export interface ChangeWithImpact extends Change {
  /** The doc lines and recipes that were right before this change and are wrong after it. */
  findings: Finding[];
  /** Set where a project has several servers. */
  server?: string;
}

/** What `diff --format json` prints. */
export interface DiffReport {
  version: 1;
  /** The git ref or snapshot, as given. */
  base: string;
  /** The project's own word for what it offers. */
  noun: 'pack' | 'tool';
  changes: ChangeWithImpact[];
  /** Registrations that cannot be read today. A pack that seems removed may be one of them. */
  unresolved: Unresolved[];
}

export interface ExplainedClaim {
  token: string;
  column?: number;
  rule: RuleId;
  /** What its reader took it for. */
  takenFor?: string;
  verdict: Verdict['status'];
  severity?: Severity;
  /** What is wrong, or why it is unchecked. */
  message?: string;
  fix?: string;
  /** Set for drift that does not fail a check. */
  acceptedBy?: string;
  /** How to get another verdict. */
  overrule?: string;
  /** Only a mismatch is weighed, so a verified claim has none. */
  signals: Signal[];
}

/** What `explain FILE:LINE --format json` prints. */
export interface Explanation {
  version: 1;
  file: string;
  line: number;
  claims: ExplainedClaim[];
  /** Why there is no claim. */
  note?: string;
}

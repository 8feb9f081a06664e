import type { Span } from '../base/text-file.js';
import type { SourceLocation } from '../catalog/model.js';

export const RULE_IDS = [
  'stale-count',
  'unknown-name',
  'undocumented',
  'unknown-input',
  'unknown-output',
  'missing-field',
  'wrong-required',
  'wrong-type',
  'wrong-value',
  'wrong-chain',
  'stale-status',
  'wrong-launch',
  'unknown-flag',
  'unknown-env',
  'unknown-prompt',
  'unknown-resource',
  'stale-manifest',
  'missing-path',
  'wrong-site-url',
  'stale-quote',
  'stale-region',
  'unknown-record',
  'duplicate-record',
  'invalid-recipe',
  'bad-wiring',
  'recipe-failed',
  'server-mismatch',
  'unresolved-registration',
  'unreadable-file',
  'bad-suppression',
] as const;

export type RuleId = (typeof RULE_IDS)[number];
export type Severity = 'error' | 'warning';

export function isRuleId(text: string): text is RuleId {
  return (RULE_IDS as readonly string[]).includes(text);
}

export interface Finding extends Span {
  rule: RuleId;
  severity: Severity;
  /** The catalog name of the pack or pipeline concerned, or the thing counted; empty where there is none. */
  subject: string;
  /** The wrong text, as written. */
  token: string;
  message: string;
  /** The true value, where one exists. Part of the baseline's key, so it holds no line number. */
  truth?: string;
  definedAt?: SourceLocation;
  /** The one right text for the span. Absent wherever `packdocs fix` must keep its hands off. */
  fix?: string;
  /** Set where a project has several servers, and this concerns one of them. */
  server?: string;
}

/** A claim that could not be held against anything. */
export interface Unchecked extends SourceLocation {
  rule: RuleId;
  token: string;
  reason: string;
  /** Set where the claim does not match the catalog, and this cue excuses it. */
  cue?: string;
  server?: string;
}

/** What one cue says of a mismatch. */
export interface Signal {
  cue: string;
  /** Only `confirms` speaks for drift. `excuses` makes it unchecked, `doubts` a warning, and `freezes` bars its fix. */
  effect: 'confirms' | 'excuses' | 'doubts' | 'freezes';
  /** A signal against drift counts unless a stronger one confirms it. */
  strength: 'hint' | 'statement' | 'proof';
  reason: string;
}

/** What a verdict rests on, so that it can be weighed and explained. */
export interface Grounds {
  token: { text: string; span: Span };
  /** As its reader gave it. A mismatch with no claim is not weighed. */
  claim?: { kind: string };
  /** Set by weighing, which itself stops at the signal that decides. */
  signals?: () => Signal[];
}

export type Verdict = { grounds?: Grounds } & (
  | { status: 'verified'; rule: RuleId }
  | { status: 'drifted'; finding: Finding }
  | { status: 'unchecked'; claim: Unchecked }
);

export const verified = (rule: RuleId): Verdict => ({ status: 'verified', rule });
export const drifted = (finding: Finding): Verdict => ({ status: 'drifted', finding });
export const unchecked = ({ rule, file, line, token, reason }: Unchecked): Verdict => ({
  status: 'unchecked',
  claim: { rule, file, line, token, reason },
});

/** The span of a finding that concerns a line as a whole. */
export function atLine({ file, line }: SourceLocation): Span {
  return { file, line, column: 1, endLine: line, endColumn: 1 };
}

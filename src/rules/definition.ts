import type { ConfigInput } from '../config/schema.js';
import type { RuleId, Severity } from '../verdicts/model.js';

/** A small project, checked against the example catalog unless its config names another. */
export interface RuleExample {
  title: string;
  files: Record<string, string>;
  config?: ConfigInput;
  /** Checked with `--live`, against the example server. */
  live?: boolean;
  /** The exact message of each finding of this rule. None makes it a good example. */
  messages: string[];
}

/** What a rule says of itself. It feeds the tests, the rule's page in the manual, and SARIF. */
export interface RuleDefinition {
  id: RuleId;
  severity: Severity;
  /** One sentence: what is wrong. */
  summary: string;
  /** Markdown: why it matters, what is left alone, and when the severity differs. */
  explanation: string;
  examples: RuleExample[];
}

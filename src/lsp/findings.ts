import { CodeActionKind, DiagnosticSeverity, type CodeAction, type Diagnostic } from 'vscode-languageserver';
import type { Span, TextFile } from '../base/text-file.js';
import { suppressionFor } from '../check/write-suppression.js';
import type { Finding } from '../verdicts/model.js';
import { locationOf, rangeOf } from './places.js';

export function diagnosticOf(root: string, finding: Finding): Diagnostic {
  const { rule, severity, message, definedAt } = finding;
  return {
    range: rangeOf(finding),
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: 'packdocs',
    code: rule,
    message,
    relatedInformation: definedAt && [{ location: locationOf(root, definedAt), message: 'The source' }],
  };
}

/** The fix where one is proved, and a comment that accepts the finding. */
export function actionsFor(root: string, uri: string, source: TextFile, finding: Finding): CodeAction[] {
  const action = (title: string, span: Span, newText: string): CodeAction => ({
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [diagnosticOf(root, finding)],
    edit: { changes: { [uri]: [{ range: rangeOf(span), newText }] } },
  });
  const { fix, rule } = finding;
  const comment = suppressionFor(source, finding);
  const title = rule === 'stale-region' ? 'Generate this region' : `Change to "${fix}"`;
  return [
    ...(fix === undefined ? [] : [{ ...action(title, finding, fix), isPreferred: true }]),
    ...(comment ? [action(`Suppress ${rule} here`, source.span(comment.at, comment.at), comment.text)] : []),
  ];
}

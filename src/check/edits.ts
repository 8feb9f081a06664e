import { TextFile } from '../base/text-file.js';
import type { Finding } from '../verdicts/model.js';

export type Fixable = Finding & { fix: string };

/** Replaces each finding's span with its fix. Of two that overlap, the later waits for another round. */
export function applyFixes(source: TextFile, findings: readonly Fixable[]): { edited: TextFile; applied: Fixable[] } {
  const applied: Fixable[] = [];
  let [text, copiedUpTo] = ['', 0];
  for (const finding of findings) {
    const start = source.lineStart(finding.line) + finding.column - 1;
    const end = source.lineStart(finding.endLine) + finding.endColumn - 1;
    if (start < copiedUpTo || source.text.slice(start, end) === finding.fix) continue;
    text += source.text.slice(copiedUpTo, start) + finding.fix;
    copiedUpTo = end;
    applied.push(finding);
  }
  return { edited: new TextFile(source.file, text + source.text.slice(copiedUpTo)), applied };
}

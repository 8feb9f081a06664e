import { isAbsentOnPurpose, isStatusNote, titlesAnotherTime } from '../language/cues.js';
import type { Mention } from '../names/mentions.js';
import type { NameClaim } from '../names/model.js';
import type { Entry } from '../outline/outline.js';
import type { Page } from '../page.js';

function isMarkedAbsent({ block, passage, row }: Entry, name: Mention): boolean {
  const column = block?.type === 'table' ? block.rows[0]?.[row!.indexOf(passage!)] : undefined;
  return (
    isAbsentOnPurpose(passage!, name) ||
    isStatusNote(passage!.text.slice(name.end)) ||
    (row ?? []).some(({ text }) => isStatusNote(text)) ||
    titlesAnotherTime(column?.text ?? '')
  );
}

/** The names in a list of tools, whether its members are headings, items, rows or lines. */
export function* readToolLists({ outline, frontMatter }: Page): Iterable<NameClaim> {
  for (const entry of outline.entries) {
    for (const name of entry.names) {
      if (!name.resolution && isMarkedAbsent(entry, name)) continue;
      const token = entry.passage!.token(name.start, name.end);
      yield { kind: 'name', token, resolution: name.resolution, role: 'entry', isQuoted: entry.block!.quoted };
    }
  }
  const subject = outline.title?.subject;
  const line = subject && frontMatter?.lines.find(({ text }) => text.includes(subject.name));
  if (!subject || !line) return;
  const start = line.text.indexOf(subject.name);
  const token = line.token(start, start + subject.name.length);
  yield { kind: 'name', token, resolution: { subject, spelling: 'exact' }, role: 'entry', isQuoted: false };
}

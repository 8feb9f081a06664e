// "Read-only", said of one tool: as a tag, in a column, in a sentence, or in the title of its list.
import type { Passage, Token } from '../document/passage.js';
import type { Page } from '../page.js';
import { groupsOf, type Entry } from './entries.js';
import type { ReadOnlyClaim } from './model.js';

const TAG = /(?<=^\W*|[([]|[.:—–-] )read[- ]?only(?=\W*$|[)\].])/i;
const TITLE = /^\W*read[- ]?only(?: tools| operations)?(?: \(\d+\))?\W*$/i;
const PREDICATE = /(?<=^`?(?: tool)? is (?:a )?)read[- ]?only\b/i;

function found(passage: Passage, pattern: RegExp, from = 0): Token | undefined {
  const match = pattern.exec(passage.text.slice(from));
  return match ? passage.token(from + match.index, from + match.index + match[0].length) : undefined;
}

function tagOf({ lead, cells }: Entry): Token | undefined {
  const ticked = cells.find(({ title }) => TITLE.test(title))?.passage;
  if (ticked) return found(ticked, /^(yes|true|✓|✔|✅)/i);
  return [lead, ...cells.map(({ passage }) => passage)].map((passage) => found(passage, TAG)).find(Boolean);
}

export function* readReadOnly({ blocks, naming, source }: Page): Iterable<ReadOnlyClaim> {
  if (naming.length === 0 || !/read[- ]?only/i.test(source.text)) return;
  const mentionsOf = new Map(
    naming.map(({ passage, mentions }) => [passage, mentions.filter(({ resolution }) => resolution)]),
  );
  for (const { entries, labels } of groupsOf(blocks)) {
    for (const entry of entries) {
      const [first] = mentionsOf.get(entry.lead) ?? [];
      if (!first || first.start > 1) continue;
      const isTitled = TITLE.test(labels.leadIn || labels.heading);
      const token = tagOf(entry) ?? (isTitled ? entry.lead.token(first.start, first.end) : undefined);
      if (token) yield { kind: 'read-only', token, pack: first.resolution!.subject.name };
    }
  }
  for (const [passage, mentions] of mentionsOf) {
    for (const { end, resolution } of mentions) {
      const token = found(passage, PREDICATE, end);
      if (token) yield { kind: 'read-only', token, pack: resolution!.subject.name };
    }
  }
}

import { matchesOf } from '../../base/matches.js';
import type { Passage, Range } from '../document/passage.js';
import { factsAt } from '../fields/describe.js';
import { fieldAt } from '../fields/inline.js';
import { coverOf, fieldsClaim, type FieldMention, type FieldsClaim } from '../fields/model.js';
import { labelOf } from '../language/labels.js';
import { announcementOf } from '../language/lead-in.js';
import type { Page } from '../page.js';

/** A label on a line of its own, then the lines up to a blank one or the next label. */
const LABELLED_LINES =
  /^[ \t]*([A-Z][a-z]+(?: [A-Za-z]+)?):? *\n((?:(?![ \t]*[A-Z][a-z]+(?: [A-Za-z]+)?:).*\S.*(?:\n|$))+)/dgm;
const PLAIN_LANGUAGES = /^(?:|text|txt|plaintext)$/;

/** A line that is indented further goes on with the one above. */
function fieldsInLines(passage: Passage, { start, end }: Range): FieldMention[] {
  const lines = [...passage.text.slice(start, end).matchAll(/^([ \t]*(?:[-*•] )?)\S.*/gm)];
  return lines.flatMap(({ 0: line, 1: indent, index }) => {
    const written =
      indent!.length <= lines[0]![1]!.length ? fieldAt(passage, start + index + indent!.length, true) : undefined;
    if (!written || !/^[a-z_]/.test(written.field.token.text)) return [];
    return [{ ...factsAt(passage, { start: written.end, end: start + index + line.length }), ...written.field }];
  });
}

/** Fields one to a line but in no list, as in a docstring: "Args:", then "id (str): the pot". */
export function* readFieldLines({ present, outline }: Page): Iterable<FieldsClaim> {
  for (const block of present) {
    const isText = block.type === 'paragraph' || (block.type === 'code' && PLAIN_LANGUAGES.test(block.language));
    const entry = isText ? outline.scopeOf(block) : undefined;
    if (!isText || !entry?.subject || !block.passage.text.includes('\n')) continue;
    for (const { 1: title, indices } of matchesOf(LABELLED_LINES, block.passage.text)) {
      const label = labelOf(title!);
      if (label?.topic !== 'input' || !label.isPlain || label.isAmbiguous) continue;
      const [start, end] = indices![2]!;
      const fields = fieldsInLines(block.passage, { start, end });
      if (fields.length === 0) continue;
      // In an example's code block the lines are values, and need not be all.
      const isExample = block.type === 'code' && /example|usage/i.test(announcementOf(block));
      const covers = label.isPartial || isExample ? 'some' : coverOf(label.required);
      yield fieldsClaim(entry.subject, 'input', fields, { covers, owner: entry });
    }
  }
}

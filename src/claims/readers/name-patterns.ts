import { groupBy } from '../../base/group-by.js';
import { matchesOf } from '../../base/matches.js';
import type { NameClaim } from '../names/model.js';
import type { Page, ReadContext } from '../page.js';

const PATTERN = /`([\w.-]*)(?:\{\w+\}|<\w+>)([\w.-]*)`/g;

/** `{kiln}_status` names all the tools of that form which one line of the source makes. */
export function* readNamePatterns({ spots }: Page, { names }: ReadContext): Iterable<NameClaim> {
  for (const { passage } of spots) {
    for (const { 0: whole, 1: head = '', 2: tail = '', index } of matchesOf(PATTERN, passage.text)) {
      if (!/\w\w/.test(head + tail)) continue;
      const fitting = names.subjects.filter(
        ({ name, source }) => source && name.startsWith(head) && name.endsWith(tail),
      );
      const families = [...groupBy(fitting, ({ source }) => `${source!.file}:${source!.line}`).values()];
      const token = passage.token(index + 1, index + whole.length - 1);
      for (const subject of families.filter(({ length }) => length > 1).flat())
        yield { kind: 'name', token, resolution: { subject, spelling: 'client' }, role: 'mention', form: 'shaped' };
    }
  }
}

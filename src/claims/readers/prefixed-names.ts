import { matchesOf } from '../../base/matches.js';
import type { NameClaim } from '../names/model.js';
import { prefixOf } from '../names/name-index.js';
import { isCompound } from '../names/words.js';
import type { Page, ReadContext } from '../page.js';

const STATED_PREFIX = /`([a-z\d]+[._-])(?:\*|<\w+>|\{\w+\})?`/g;

/** A page that states a prefix, as in "namespaced as `kiln_*`", may then give those tools without it. */
export function* readPrefixedNames({ naming, spots, outline }: Page, { names }: ReadContext): Iterable<NameClaim> {
  const short = naming.filter(({ mentions }) =>
    mentions.some(({ resolution }) => resolution?.spelling === 'shorthand'),
  );
  if (short.length === 0) return;
  const stated = new Set(
    spots.flatMap(({ passage }) => matchesOf(STATED_PREFIX, passage.text).map(([, prefix]) => prefix)),
  );
  const entries = new Set(outline.entries.map(({ passage }) => passage));
  for (const { passage, mentions } of short) {
    for (const { text, start, end, isCode } of mentions) {
      if (!isCode || !isCompound(text) || names.resolve(text)?.spelling !== 'shorthand') continue;
      const role = entries.has(passage) ? 'entry' : 'mention';
      for (const subject of names.withShorthand(text).filter(({ name }) => stated.has(prefixOf(name))))
        yield {
          kind: 'name',
          token: passage.token(start, end),
          resolution: { subject, spelling: 'client' },
          role,
          form: 'shaped',
        };
    }
  }
}

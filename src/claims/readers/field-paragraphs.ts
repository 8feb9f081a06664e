import type { Block, Heading, Paragraph } from '../document/model.js';
import { factsAt } from '../fields/describe.js';
import { leadingFields, withFacts } from '../fields/inline.js';
import { listingClaim } from '../fields/listing.js';
import type { FieldMention, FieldsClaim } from '../fields/model.js';
import { settingOf } from '../fields/setting.js';
import type { Page, ReadContext } from '../page.js';

const OPENS_WITH_NOTE = /^`?[a-z_][\w.]*\??`? ?[(:—–-]/;

/** Prose opens with a name too, so only one that is marked and has a type or a required mark is a field. */
function fieldsOf({ passage }: Heading | Paragraph): FieldMention[] {
  if (!OPENS_WITH_NOTE.test(passage.text)) return [];
  const { fields, end } = leadingFields(passage);
  const isMarked = fields[0]?.isCode === true || passage.markAt(0, 'strong') !== undefined;
  const facts = isMarked ? factsAt(passage, { start: end, end: passage.text.length }) : {};
  if (!facts.type && facts.required === undefined) return [];
  return withFacts(fields, facts);
}

/** A paragraph or a heading for each field, in the entry of a pack. Nothing shows that such a run is whole. */
export function* readFieldParagraphs(page: Page, context: ReadContext): Iterable<FieldsClaim> {
  const runs: { first: Block; fields: FieldMention[] }[] = [];
  for (const block of page.present) {
    if (block.type !== 'paragraph' && block.type !== 'heading') continue;
    const entry = page.outline.scopeOf(block);
    if (!entry?.subject || entry.block === block) continue;
    const [run, fields] = [runs.at(-1), fieldsOf(block)];
    if (fields.length === 0) continue;
    // A label such as "Returns:" begins another run.
    const followsLabel =
      block.previous?.type === 'paragraph' && /^\w+(?: \w+)?:?$|:$/.test(block.previous.passage.text);
    const goesOn =
      run && !followsLabel && run.first.heading === block.heading && page.outline.scopeOf(run.first) === entry;
    if (goesOn) run.fields.push(...fields);
    else runs.push({ first: block, fields });
  }
  for (const { first, fields } of runs) {
    const setting = settingOf(first, fields, page, context);
    const claim = setting && listingClaim(first, fields, fields[0]!.token, setting);
    if (claim) yield { ...claim, covers: 'some' };
  }
}

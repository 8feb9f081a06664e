import { headingsOf, passagesOf, type Block } from '../document/model.js';
import type { Passage, Token } from '../document/passage.js';
import { tokenOf } from '../language/patterns.js';
import { undecidedStatusOf } from '../language/record-status.js';
import { sentenceAround, type Surroundings } from '../language/sentences.js';
import { COMING } from '../language/status-words.js';
import { mentionsIn, subjectOf, type Mention } from '../names/mentions.js';
import type { Subject } from '../names/subjects.js';
import { isCompound } from '../names/words.js';
import type { Page, ReadContext, Spot } from '../page.js';

/** The docs say that something has yet to ship. */
export interface StatusClaim {
  kind: 'status';
  token: Token;
  /** What it is said of, as far as the catalog has it. */
  shipped: Subject[];
  /** It is also said of a name that the catalog lacks. */
  namesUnshipped: boolean;
  /** It is the status of a whole record, which holds in any section. */
  isOfRecord?: boolean;
}

const PLANNED = new RegExp(COMING, 'i');
const BESIDE_NAME = new RegExp(
  String.raw`^\x60?\s*(?:[(\[]\W{0,3}|[—–:-] |is )(${COMING})(?=\s*(?:$|[)\].,;]| for| in))`,
  'di',
);
const CELL = new RegExp(String.raw`^\W*(${COMING})\W*$`, 'di');
const INTRODUCES = /\b(?:add|introduce|ship|create|expose|provide|implement|build|register|new)(?:s|ed|ing)?\b/i;
/** "A retry policy for `kiln.fire`" proposes a change to a pack, and not the pack. */
const ONLY_CONCERNS =
  /\b(?:for|in|to|of|on|from|with|via|by|like|existing|remove|deprecate|rename|replace|split|change|extend|uses?)(?: the)? `?$/i;

/** "We add `x`", or a sentence that opens with the name and says what it does, and not how it changes. */
function isIntroduced({ before, after }: Surroundings): boolean {
  const changes = /\b(?:gains?|gets?|now|today|currently|already|stays?|remains?|keeps?|should|must|no longer)\b/.test(
    after,
  );
  return INTRODUCES.test(before) || (/^(?:The |An? )?`?$/.test(before) && !changes);
}

/** The names that a record brings in: those in its title, else those that its decision says it adds. */
function introducedNames({ blocks, frontMatter }: Page, { names, style }: ReadContext): Mention[] {
  const namesIn = (passage: Passage): Mention[] =>
    mentionsIn(passage, names).filter(
      ({ text, start, resolution }) =>
        (resolution ? resolution.spelling !== 'shorthand' && isCompound(text) : style.hasOwnPrefix(text)) &&
        !ONLY_CONCERNS.test(passage.before(start, 20)),
    );
  const titles = [
    ...(frontMatter?.lines.filter(({ text }) => text.startsWith('title:')) ?? []),
    ...blocks
      .filter(({ type }) => type === 'heading')
      .slice(0, 1)
      .flatMap(passagesOf),
  ];
  const inTitle = titles.flatMap(namesIn);
  if (inTitle.length > 0) return inTitle;
  const isDecision = (block: Block): boolean =>
    headingsOf(block).some(({ passage }) => /decision|proposal/i.test(passage.text));
  const decision = blocks.some(isDecision) ? blocks.filter(isDecision) : blocks;
  return decision
    .filter(({ type }) => type !== 'code')
    .flatMap(passagesOf)
    .flatMap((passage) => namesIn(passage).filter((mention) => isIntroduced(sentenceAround(passage.text, mention))));
}

function* readRecord(page: Page, context: ReadContext): Iterable<StatusClaim> {
  const token = undecidedStatusOf(page);
  if (!token) return;
  const introduced = introducedNames(page, context);
  const shipped = new Set(introduced.flatMap(({ resolution }) => resolution?.subject ?? []));
  yield {
    kind: 'status',
    token,
    shipped: [...shipped],
    isOfRecord: true,
    namesUnshipped: introduced.some(({ resolution }) => !resolution),
  };
}

function* readPlannedNames({ passage, block, row, header, mentions }: Spot, { outline }: Page): Iterable<StatusClaim> {
  const marked = mentions.map((mention) => ({
    subject: subjectOf(mention),
    token: tokenOf(passage, BESIDE_NAME, mention.end),
  }));
  const entry = outline.scopeOf(block, row);
  if (entry?.row && /status|state/i.test(header?.text ?? ''))
    marked.push({ subject: entry.subject, token: tokenOf(passage, CELL) });
  for (const { subject, token } of marked) {
    if (subject && token) yield { kind: 'status', token, shipped: [subject], namesUnshipped: false };
  }
}

/** "Status: Proposed" in a decision record, which is read on history pages too, and "(planned)" beside a name. */
export function* readStatuses(page: Page, context: ReadContext): Iterable<StatusClaim> {
  yield* readRecord(page, context);
  const mayMarkName = ({ block, passage, row, mentions }: Spot): boolean =>
    block.type !== 'code' && (row !== undefined || mentions.some(subjectOf)) && PLANNED.test(passage.text);
  for (const spot of page.spots.filter(mayMarkName)) yield* readPlannedNames(spot, page);
}

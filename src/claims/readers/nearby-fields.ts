import type { Side } from '../../catalog/model.js';
import { fieldRunAt } from '../fields/inline.js';
import { looksLikeField, overlap } from '../fields/listing.js';
import type { FieldMention, FieldsClaim } from '../fields/model.js';
import { isAbsentOnPurpose, speaksOfThePast } from '../language/cues.js';
import { isCounterExample } from '../language/examples.js';
import { labelOf } from '../language/labels.js';
import { sentenceAround } from '../language/sentences.js';
import type { Mention } from '../names/mentions.js';
import type { Subject } from '../names/subjects.js';
import { isCompound } from '../names/words.js';
import type { Page, ReadContext, Spot } from '../page.js';

/** Words between a pack's name and its fields. An arrow may mean "takes", "returns" or "then". */
const LINKS: { pattern: RegExp; side: Side; isGuess: boolean; needsValue?: boolean }[] = [
  { pattern: /^`? ?(?:→|->) ?(?=`)/, side: 'input', isGuess: false, needsValue: true },
  { pattern: /^`?(?: (?:tool|pack|pipeline))? with (?=`|\w+=)/, side: 'input', isGuess: false, needsValue: true },
  {
    pattern:
      /^`?(?: (?:tool|pack|pipeline|step))?(?:,? which| that)?(?: also| only)? (?:takes|accepts|requires|expects):? (?=(?:an? |the |optional )*`)/,
    side: 'input',
    isGuess: true,
  },
  {
    pattern: /^`?(?: (?:tool|pack|pipeline|step))?(?: also| only)? returns:? (?=(?:an? |the )?`)/,
    side: 'output',
    isGuess: true,
  },
  { pattern: /^`'s (?=`[^`]+` (?:input|parameter|argument))/, side: 'input', isGuess: true },
  { pattern: /^`,(?= `\w+:)/, side: 'input', isGuess: false, needsValue: true },
];
const PASS =
  /\b[Pp]ass(?:es|ing)? (?=`)|(?<=[.!] |^)(?=`\w+(?:: [^`]+` [a-z]|` is (?:optional|required)))|\b[Tt]he (?=`\w+` (?:input|parameter|argument)\b)/g;

const hasValue = ({ passage: { text } }: Spot, from: number): boolean =>
  /^\W*`?\w+ ?(?::(?!\/\/)|=)/.test(text.slice(from, from + 80));

function claimOf(spot: Spot, subject: Subject, side: Side, fields: FieldMention[], isGuess: boolean): FieldsClaim {
  const anchor = fields[0]!.token;
  return {
    kind: 'fields',
    subject,
    side,
    fields,
    form: 'description',
    covers: 'some',
    anchor,
    isGuess,
    isQuoted: spot.block.quoted,
  };
}

function isSubjectName({ text, isCode, resolution }: Mention): boolean {
  return resolution !== undefined && resolution.spelling !== 'shorthand' && (isCode || isCompound(text));
}

function readAfterName(spot: Spot, mention: Mention, context: ReadContext): FieldsClaim | undefined {
  const { passage } = spot;
  const { subject } = mention.resolution!;
  const after = passage.text.slice(mention.end, mention.end + 120);
  const link = LINKS.find(({ pattern }) => pattern.test(after));
  // "Feeds into `kiln.fire` (`clay_key`)" names the input that takes it.
  const feeds =
    !link && /^` \(`\w+`\)/.test(after) && /\b(?:into|feeds?)\b/.test(sentenceAround(passage.text, mention).before);
  if (!link && !feeds) return undefined;
  const start = mention.end + (link ? link.pattern.exec(after)![0].length : 3);
  if (link?.needsValue && !hasValue(spot, start)) return undefined;
  const assigned = /^(\w+)=/.exec(passage.text.slice(start, start + 80))?.[1];
  const run = assigned
    ? [{ token: passage.token(start, start + assigned.length), path: [assigned] }]
    : fieldRunAt(passage, { start, end: passage.text.length }).fields;
  const fields = run.filter((field) => looksLikeField(field, context));
  if (
    fields.length === 0 ||
    isAbsentOnPurpose(passage, mention) ||
    isCounterExample(spot.block, passage, mention.start)
  )
    return undefined;
  const isResult = link?.needsValue && overlap(fields, subject, 'output') > overlap(fields, subject, 'input');
  const claim = claimOf(
    spot,
    subject,
    isResult ? 'output' : (link?.side ?? 'input'),
    fields,
    !link || link.isGuess || (link !== LINKS[0] && !spot.row),
  );
  const isWholeCell =
    link === LINKS[0] &&
    !isResult &&
    spot.row !== undefined &&
    spot.mentions.filter(isSubjectName).length === 1 &&
    !/\bor\b|, (?:\.\.\.|…)/.test(passage.text);
  return isWholeCell
    ? { ...claim, form: 'example', covers: 'required', anchor: passage.token(mention.start, mention.end) }
    : claim;
}

/** "Pass `heat`" speaks of the pack in its sentence, else of the one that its section or table is about. */
function* readLooseFields(spot: Spot, topic: Subject | undefined, context: ReadContext): Iterable<FieldsClaim> {
  const { passage, mentions } = spot;
  for (const { 0: cue, index } of passage.text.matchAll(PASS)) {
    const start = index + cue.length;
    const { before, after } = sentenceAround(passage.text, { start, end: start });
    const named = mentions.filter(
      (mention) =>
        mention.start >= start - before.length && mention.end <= start + after.length && isSubjectName(mention),
    );
    const subjects = new Set(named.map(({ resolution }) => resolution!.subject));
    const subject =
      named.findLast(({ end }) => end <= start)?.resolution!.subject ?? (subjects.size > 0 ? [...subjects][0] : topic);
    const fields = fieldRunAt(passage, { start, end: passage.text.length }).fields.filter((field) =>
      looksLikeField(field, context),
    );
    const isField =
      cue.startsWith('T') ||
      cue.startsWith('t') ||
      cue === '' ||
      hasValue(spot, start) ||
      fields.some(({ token }) => token.text.includes('_'));
    if (!subject || fields.length === 0 || !isField || speaksOfThePast(passage.text, { start, end: start })) continue;
    // The field may be another pack's, or a result that is being passed on.
    const candidates = [...subjects, ...(topic ? [topic] : [])];
    const own = fields.filter(
      (field) =>
        !candidates.some(
          (other) =>
            overlap([field], other, 'output') > 0 || (other !== subject && overlap([field], other, 'input') > 0),
        ),
    );
    if (own.length > 0) yield claimOf(spot, subject, 'input', own, true);
  }
}

/** Fields in running text, each of which belongs to the nearest pack before it. */
export function* readNearbyFields({ spots, outline }: Page, context: ReadContext): Iterable<FieldsClaim> {
  /** The last pack that a table of two columns has called, for its "Outputs" and later rows. */
  let called: { block: Spot['block']; subject: Subject } | undefined;
  for (const spot of spots) {
    const { block, passage, row } = spot;
    if (block.type === 'code' || block.type === 'heading' || !passage.text.includes('`')) continue;
    const named = spot.mentions.filter(isSubjectName);
    for (const mention of named) {
      const claim = readAfterName(spot, mention, context);
      if (claim) yield claim;
    }

    const ofTable = called?.block === block ? called.subject : undefined;
    const rowTitle = row?.length === 2 && passage === row[1] ? row[0]!.text : '';
    if (ofTable && labelOf(rowTitle)?.topic === 'output') {
      const { fields } = fieldRunAt(passage, { start: 0, end: passage.text.length });
      // After "`report.checks`", the names that follow may be inside `report` too.
      const nestedAt = fields.findIndex(({ path }) => path.length > 1);
      if (fields.length > 0)
        yield claimOf(spot, ofTable, 'output', nestedAt === -1 ? fields : fields.slice(0, nestedAt + 1), false);
    }
    if (passage.text.search(PASS) !== -1)
      yield* readLooseFields(spot, ofTable ?? (row ? undefined : outline.scopeOf(block)?.subject), context);
    if (/\b(?:invocation|invoke|call|tool|pack)\b/i.test(rowTitle) && named.length > 0)
      called = { block, subject: named.at(-1)!.resolution!.subject };
  }
}

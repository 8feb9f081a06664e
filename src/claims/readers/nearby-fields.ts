import { matchesOf } from '../../base/matches.js';
import type { Side } from '../../catalog/model.js';
import type { Block } from '../document/model.js';
import { declaredFields } from '../fields/from-value.js';
import { fieldRunAt, looksLikeField } from '../fields/inline.js';
import { fieldsClaim, type FieldMention, type FieldsClaim } from '../fields/model.js';
import { overlap } from '../fields/setting.js';
import { labelOf } from '../language/labels.js';
import { anyOf, phrase, wrapping } from '../language/patterns.js';
import { sentenceAround } from '../language/sentences.js';
import { mentionsWithin, subjectOf, type Mention } from '../names/mentions.js';
import type { Subject } from '../names/subjects.js';
import type { Page, ReadContext, Spot } from '../page.js';
import { parseMembersAt } from '../values/parse.js';

const NOUN = String.raw`^\x60?(?: (?:tool|pack|pipeline|step))?(?:,? which| that)?(?: also| only)?`;
const FIELD_NOUN = '(?:input|parameter|argument)s?\\b';
const ARTICLES = '(?:an? |the |optional |required )*';
const WITH_VALUE = String.raw`(?=\x60?\w+ ?(?::(?!//)|=(?!=)))`;

/** The words that may tie fields to the name before them. */
const LINKS = {
  arrow: new RegExp(String.raw`^\x60? ?(?:→|->) ?(?=\x60)${WITH_VALUE}`),
  with: new RegExp(String.raw`(?:${NOUN} with |^\x60, (?=\x60))${WITH_VALUE}`),
  // With no value, the word may itself be one, unless the sentence treats it as a field.
  withField: new RegExp(String.raw`${NOUN} with (?=${ARTICLES}\x60\w+\x60 (?:set to|of \d|${FIELD_NOUN}))`),
  has: new RegExp(String.raw`${NOUN} (?:has|supports|needs) (?=${ARTICLES}\x60\w+\x60 ${FIELD_NOUN})`),
  takes: new RegExp(String.raw`${NOUN} (?:takes|accepts|requires|expects):? (?=${ARTICLES}\x60)`),
  returns: new RegExp(String.raw`${NOUN} returns:? (?=(?:an? |the )?\x60)`),
  owns: new RegExp(String.raw`^\x60(?: tool| pack)?'s (?=${ARTICLES}\x60[^\x60]+\x60 ${FIELD_NOUN})`),
  // "Feeds into `kiln.fire` (`clay_key`)".
  feeds: /^` \((?=`\w+`\))/,
};

const BRACES_FOLLOW = /^(?: ?\{[^`]*\})?`(?::| returns| ?→| ?->)? `(?=\{[\w\s,?[\]]+\}`)/;

type Link = keyof typeof LINKS;

const LINK_PATTERNS = Object.entries(LINKS).map(([link, pattern]) => [link as Link, wrapping(pattern)] as const);

/** "Pass `a_b`", "the `a` input", or a sentence that opens with "`a` is optional". A plain word needs a value. */
const LOOSE_FIELD = wrapping(
  new RegExp(
    anyOf(String.raw`
    \b[Pp]ass(?:es|ing)? (?=\x60(?:\w+_|\w+ ?[:=]|\w+\x60 to \x60))
    \b(?:[Tt]he|[Aa]n?|[Ii]ts) (?:optional |required )?(?=\x60\w+\x60 ${FIELD_NOUN})
    (?<=[.!] |^)(?=\x60\w+(?:: [^\x60]+\x60 [a-z]|\x60 is (?:optional|required)))
  `),
    'g',
  ),
);

/** The sentence itself says that these words are inputs. Without the noun they may be values: "accepts `png`". */
const CALLED_FIELDS = phrase`^${ARTICLES}\x60[^\x60]+\x60(?:(?:,|,? and|,? or) ${ARTICLES}\x60[^\x60]+\x60)* ${FIELD_NOUN}`;
/** "The `heat` argument of `kiln.fire`". */
const GIVEN_TO = phrase`${CALLED_FIELDS.source} (?:to|of|on|for|in|when calling) (?:the )?\x60?$`;

function fieldsFrom({ passage }: Spot, start: number, context: ReadContext): FieldMention[] {
  const assigned = /^\w+(?==)/.exec(passage.after(start, 80))?.[0];
  const fields = assigned
    ? [{ token: passage.token(start, start + assigned.length), path: [assigned] }]
    : fieldRunAt(passage, start).fields;
  return fields.filter((field) => looksLikeField(field, context));
}

function linkAfter({ passage }: Spot, mention: Mention): { link: Link; end: number } | undefined {
  const after = passage.after(mention.end, 120);
  const [link, pattern] = LINK_PATTERNS.find(([, words]) => words.test(after)) ?? [];
  if (!link || (link === 'feeds' && !/\b(?:into|feeds?)\b/.test(sentenceAround(passage.text, mention).before)))
    return undefined;
  return { link, end: mention.end + pattern!.exec(after)![0].length };
}

/** An arrow may mean "takes" or "returns", and "with `ok: true`" may tell of a result. */
function sideOf(link: Link, fields: FieldMention[], subject: Subject): Side {
  const mayBeResult = link === 'arrow' || link === 'with';
  const fitsOutput = overlap(fields, subject, 'output') > overlap(fields, subject, 'input');
  return link === 'returns' || (mayBeResult && fitsOutput) ? 'output' : 'input';
}

/** A cell that holds one pack and its arguments, with no "or" and no ellipsis, is a whole call. */
function isWholeCall({ row, passage, mentions }: Spot): boolean {
  return row !== undefined && !/\bor\b|, (?:\.\.\.|…)/.test(passage.text) && mentions.filter(subjectOf).length === 1;
}

function readAfterName(spot: Spot, mention: Mention, subject: Subject, context: ReadContext): FieldsClaim | undefined {
  const { passage, row } = spot;
  const found = linkAfter(spot, mention);
  const fields = found ? fieldsFrom(spot, found.end, context) : [];
  if (!found || fields.length === 0) return undefined;
  const { link } = found;
  const side = sideOf(link, fields, subject);
  if (link === 'arrow' && side === 'input' && isWholeCall(spot)) {
    const anchor = passage.token(mention.start, mention.end);
    return fieldsClaim(subject, side, fields, { form: 'example', covers: 'required', anchor });
  }
  const isCalledField = link === 'withField' || (side === 'input' && CALLED_FIELDS.test(passage.after(found.end, 200)));
  const isSure = isCalledField || link === 'arrow' || (link === 'with' && row !== undefined);
  return fieldsClaim(subject, side, fields, { isGuess: !isSure });
}

/** "`kiln.fire`: `{heat, minutes?}`" or "returns `{ok}`". The names in the braces must bear out which side they are. */
function readBracesAfterName({ passage }: Spot, mention: Mention, subject: Subject): FieldsClaim | undefined {
  const gap = BRACES_FOLLOW.exec(passage.after(mention.end, 300))?.[0];
  if (gap === undefined) return undefined;
  const fields = declaredFields(passage, parseMembersAt(passage.text, mention.end + gap.length), 'braces');
  const side = sideOf(gap.includes('returns') ? 'returns' : 'arrow', fields, subject);
  return overlap(fields, subject, side) >= 0.5 ? fieldsClaim(subject, side, fields) : undefined;
}

/** "Pass `heat: 900`" speaks of the pack in its sentence, else of the one that its section or table is about. */
function readLooseFields(
  spot: Spot,
  start: number,
  topic: Subject | undefined,
  context: ReadContext,
): FieldsClaim | undefined {
  const { passage, mentions } = spot;
  const { before, after } = sentenceAround(passage.text, { start, end: start });
  const subjectsIn = (from: number, to: number): Subject[] =>
    mentionsWithin(mentions, { start: from, end: to }).flatMap((mention) => subjectOf(mention) ?? []);
  const given = mentionsWithin(mentions, { start, end: start + after.length }).find(
    (mention) => subjectOf(mention) && GIVEN_TO.test(passage.text.slice(start, mention.start)),
  );
  const named = given && fieldsFrom(spot, start, context);
  if (named?.length) return fieldsClaim(subjectOf(given!)!, 'input', named);
  const nearestFirst = [
    ...subjectsIn(start - before.length, start).reverse(),
    ...subjectsIn(start, start + after.length),
  ];
  const candidates = topic ? [...nearestFirst, topic] : nearestFirst;
  const [subject] = candidates;
  if (!subject) return undefined;
  // The field may be another pack's, or a result that is being passed on.
  const belongsElsewhere = (field: FieldMention): boolean =>
    candidates.some(
      (other) => overlap([field], other, 'output') > 0 || (other !== subject && overlap([field], other, 'input') > 0),
    );
  const fields = fieldsFrom(spot, start, context).filter((field) => !belongsElsewhere(field));
  return fields.length > 0 ? fieldsClaim(subject, 'input', fields, { isGuess: true }) : undefined;
}

function readOutputsRow({ passage }: Spot, subject: Subject): FieldsClaim | undefined {
  const { fields } = fieldRunAt(passage, 0);
  // After "`report.checks`", the names that follow may be inside `report` too.
  const nestedAt = fields.findIndex(({ path }) => path.length > 1);
  const sure = nestedAt === -1 ? fields : fields.slice(0, nestedAt + 1);
  return sure.length > 0 ? fieldsClaim(subject, 'output', sure) : undefined;
}

/** Fields in running text, each of which belongs to the nearest pack before it. */
export function readNearbyFields({ spots, outline }: Page, context: ReadContext): FieldsClaim[] {
  const claims: (FieldsClaim | undefined)[] = [];
  /** The last pack that each table of two columns has called, for its "Outputs" and later rows. */
  const calledIn = new Map<Block, Subject>();
  for (const spot of spots) {
    const { block, passage, row, mentions } = spot;
    if (block.type === 'code' || block.type === 'heading' || !passage.text.includes('`')) continue;
    const rowTitle = row?.length === 2 && passage === row[1] ? row[0]!.text : '';
    const topic = row ? calledIn.get(block) : outline.scopeOf(block)?.subject;
    for (const mention of mentions) {
      const subject = subjectOf(mention);
      if (subject)
        claims.push(readAfterName(spot, mention, subject, context) ?? readBracesAfterName(spot, mention, subject));
      if (subject && /\b(?:invocation|invoke|call|tool|pack)\b/i.test(rowTitle)) calledIn.set(block, subject);
    }
    if (topic && rowTitle && labelOf(rowTitle)?.topic === 'output') claims.push(readOutputsRow(spot, topic));
    if (!topic && !mentions.some(subjectOf)) continue;
    for (const { 0: words, index } of matchesOf(LOOSE_FIELD, passage.text)) {
      claims.push(readLooseFields(spot, index + words.length, topic, context));
    }
  }
  return claims.filter((claim) => claim !== undefined);
}

import { headingsOf, passagesOf, type Block } from '../document/model.js';
import type { Passage, Token } from '../document/passage.js';
import { PLANNED, titlesAnotherTime } from '../language/cues.js';
import { sentenceAround } from '../language/sentences.js';
import { mentionsIn, type Mention } from '../names/mentions.js';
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
}

const UNDECIDED = String.raw`(proposed|draft|planned)\b(?![ ,;(]+(?:accepted|superseded|implemented))`;
const STATUS_LINE = new RegExp(String.raw`^\W*status\W{1,6}${UNDECIDED}`, 'dim');
const STATUS_ALONE = new RegExp(String.raw`^\W*${UNDECIDED}`, 'di');
const BESIDE_NAME = new RegExp(
  String.raw`^\x60?\s*(?:[(\[]\W{0,3}|[—–:-] |is )(${PLANNED.source})(?=\s*(?:$|[)\].,;]| for| in))`,
  'di',
);
const CELL = new RegExp(String.raw`^\W*(${PLANNED.source})\W*$`, 'di');
const INTRODUCES = /\b(?:add|introduce|ship|create|expose|provide|implement|build|register|new)(?:s|ed|ing)?\b/i;
/** "A retry policy for `kiln.fire`" proposes a change to a pack, and not the pack. */
const ONLY_CONCERNS =
  /\b(?:for|in|to|of|on|from|with|via|by|like|existing|remove|deprecate|rename|replace|split|change|extend|uses?)(?: the)? `?$/i;

function tokenOf(passage: Passage | undefined, pattern: RegExp, from = 0): Token | undefined {
  const [start, end] = pattern.exec(passage?.text.slice(from, from + 2000) ?? '')?.indices?.[1] ?? [];
  return start === undefined ? undefined : passage!.token(from + start, from + end!);
}

function statusOf(block: Block): Token | undefined {
  if (block.type === 'table')
    return (
      block.rows
        .map(([title, cell]) => /^\W*status\W*$/i.test(title?.text ?? '') && tokenOf(cell, STATUS_ALONE))
        .find(Boolean) || undefined
    );
  if (block.type !== 'paragraph' && block.type !== 'item') return undefined;
  const isUnderStatus = block.previous?.type === 'heading' && /^\W*status\W*$/i.test(block.previous.passage.text);
  return tokenOf(block.passage, isUnderStatus ? STATUS_ALONE : STATUS_LINE);
}

/** The names that a record brings in: those in its title, else those that its decision says it adds. */
function introducedNames({ blocks, frontMatter }: Page, { names, style }: ReadContext): Mention[] {
  const namesIn = (passage: Passage): Mention[] =>
    mentionsIn(passage, names).filter(
      ({ text, start, resolution }) =>
        (resolution ? resolution.spelling !== 'shorthand' && isCompound(text) : style.hasOwnPrefix(text)) &&
        !ONLY_CONCERNS.test(passage.text.slice(Math.max(0, start - 20), start)),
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
    .flatMap((passage) =>
      namesIn(passage).filter((mention) => INTRODUCES.test(sentenceAround(passage.text, mention).before)),
    );
}

/** A record's status stands at its top. */
const STATUS_WITHIN = 12;

function* readRecord(page: Page, context: ReadContext): Iterable<StatusClaim> {
  const inFrontMatter = page.frontMatter?.lines.map((line) => tokenOf(line, STATUS_LINE)) ?? [];
  const token = [...page.blocks.slice(0, STATUS_WITHIN).map(statusOf), ...inFrontMatter].find(Boolean);
  if (!token) return;
  const introduced = introducedNames(page, context);
  const shipped = new Set(introduced.flatMap(({ resolution }) => resolution?.subject ?? []));
  yield {
    kind: 'status',
    token,
    shipped: [...shipped],
    namesUnshipped: introduced.some(({ resolution }) => !resolution),
  };
}

function* readPlannedNames(spot: Spot, page: Page): Iterable<StatusClaim> {
  const { passage, block, row, header, mentions } = spot;
  const marked = mentions.map(({ end, text, isCode, resolution }) => ({
    token:
      resolution?.spelling !== 'shorthand' && (isCode || isCompound(text)) && resolution
        ? tokenOf(passage, BESIDE_NAME, end)
        : undefined,
    subject: resolution?.subject,
  }));
  const isStatusCell =
    row !== undefined && /status|state/i.test(header?.text ?? '') && !titlesAnotherTime(header!.text);
  if (isStatusCell)
    marked.push({
      token: tokenOf(passage, CELL),
      subject: page.outline.scopeOf(block, row)?.row && page.outline.scopeOf(block, row)!.subject,
    });
  for (const { token, subject } of marked)
    if (token && subject) yield { kind: 'status', token, shipped: [subject], namesUnshipped: false };
}

/** "Status: Proposed" in a decision record, which is read on history pages too, and "(planned)" beside a name. */
export function* readStatuses(page: Page, context: ReadContext): Iterable<StatusClaim> {
  yield* readRecord(page, context);
  for (const spot of page.spots) if (spot.block.type !== 'code') yield* readPlannedNames(spot, page);
}

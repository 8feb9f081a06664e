import type { Passage, Range } from '../document/passage.js';
import { anyOf, phrase } from './patterns.js';
import { clauseAround, sentenceAround } from './sentences.js';

const COMING = anyOf(`
  planned, proposed, upcoming, coming soon, future, todo, wip, roadmap
  not (?:yet )?(?:implemented|shipped|available|built)(?: yet)?
`);
const GONE = anyOf(`
  removed, deprecated, dropped, retired, renamed, replaced, superseded, merged into, consolidated, obsolete, gone, legacy
  no longer
`);
const ELSEWHEN = `(?:${GONE}|${COMING})`;

export const PLANNED = phrase`${COMING}`;

/** Captures what stands between the last cue and the name. */
const ABSENT_BEFORE = phrase`^[^]*\b${anyOf(String.raw`
  ${ELSEWHEN}, replac(?:es?|ing), supersedes, instead of, rather than, formerly, former, previously, used to, old
  hypothetical, imagine, suppose, your own, will (?:add|ship|get|have), plans? to, would
  there (?:is|are|was) no, there's no, no such, (?:do not|don't|never) (?:use|call|pass)
  (?:do(?:es)? not|do(?:es)?n't) (?:have|ship|offer|provide)(?= an? \x60?$)
  was(?= \x60), not?(?= (?:[a-z]+ )?(?:\x60|$))
`)}\b(?:\w* ?\w*:)?([^]*)`;
/** "Replaced by `x`" and "removed: use `x`" turn from what is gone to what is there. */
const TURN = /\b(?:by|with|to|into|use|see|now|favou?r of|call)\b|→|->|[:)]/i;

const MORE_NAMES = String.raw`(?:\(\))?\x60?(?:(?:,|,? and|,? or| ?/) ?\x60[^\x60]+\x60)*`;
const KIND = anyOf('tool, pack, pipeline, field, input, output, parameter, argument, option');
const ABSENT_AFTER = phrase`^${MORE_NAMES}(?: ${KIND}s?)?[\s,]*${anyOf(String.raw`
  (?:(?:which|that|is|are|was|were|has|have|been|now|still|later|being) )+(?:an? |on (?:the|our) )?(?:${ELSEWHEN}|not supported)
  (?:isn't|is not) (?:yet )?(?:available|implemented|supported|an? (?:real )?${KIND}\b), : ${ELSEWHEN}\W*$
  [(\[][^()]{0,30}?\b${ELSEWHEN}
  (?:does not|doesn't|do not|don't|did not|never|no longer) exist
  will (?:be )?(?:added|arrive|ship|land|come|follow|available|removed), (?:is|are) coming
  (?:would|could|might|once|used to|became|is now|was)\b
`)}`;

const ENDS_IN_NOTE = phrase`^\x60? [—–-] ${ELSEWHEN}\W*$`;

/** Whether the writer knows that the thing is not there: it is gone, still to come, or denied. */
export function isAbsentOnPurpose(passage: Passage, range: Range): boolean {
  if (passage.markAt(range.start, 'deleted')) return true;
  const { before, after } = clauseAround(passage.text, range);
  if (ENDS_IN_NOTE.test(passage.after(range.end, 40))) return true;
  const sinceCue = ABSENT_BEFORE.exec(before)?.[1];
  return ABSENT_AFTER.test(after) || (sinceCue !== undefined && !TURN.test(sinceCue));
}

const STATUS_NOTE = phrase`^\W{0,12}${ELSEWHEN}(?:\s*(?:$|[:.,;()\]—–-])| (?:in|since|for|by|to)\b)|^\W{0,6}(?:已移除|已废弃|廃止)`;

/** Whether a cell, or the text after a name, is a note such as "removed in v2" or "(planned)". */
export function isStatusNote(text: string): boolean {
  return STATUS_NOTE.test(text);
}

const OPENS_ELSEWHEN = anyOf(String.raw`
  ${ELSEWHEN}, old, previous, former, before, was, history$, v?\d+\.\d+\.\d+, v\d+\.\d+, \d{4}-\d\d-\d\d
`);
const GENRES = anyOf(`
  change ?log, release (?:notes|history), version history, what's new, breaking changes?, roadmap
  (?:migrating|migration|upgrading) (?:from|guide|notes), recent (?:updates|changes)
`);
const OTHER_TIME_TITLE = phrase`^\W*${OPENS_ELSEWHEN}\b|\b${GENRES}\b|^\W*(?:contributors|acknowledge?ments)\W*$|更新日志`;

/** Whether a heading or a column is about the past or the future. */
export function titlesAnotherTime(title: string): boolean {
  return OTHER_TIME_TITLE.test(title);
}

const ANNOUNCES_ABSENT = phrase`\b${ELSEWHEN}\b(?! (?:by|with|to)\b)[^.]{0,40}:\s*$`;

/** Whether a sentence leads into a list of what is gone or still to come. */
export function announcesAbsent(leadIn: string): boolean {
  return ANNOUNCES_ABSENT.test(leadIn);
}

const PAST = phrase`\d\s*(?:→|->)\s*(?:\d|$)|\b${anyOf(String.raw`
  v\d+\.\d, (?:version|release) \d, \d{4}-\d\d-\d\d
  (?:in|since|as of|until) (?:v\d|\d+\.\d|(?:[a-z]+ )?(?:19|20)\d\d\b)
  (?:grew|grown|shrank|previously|formerly|originally|had|bringing)\b
  last (?:year|month|release)\b, v\d+ (?:shipped|launched|offered|exposed)
  used to, at the time, back then, (?:started|shipped|launched) with, (?:up|down|went) from, there were
`)}`;

/** Whether the sentence is pinned to a version or a date, or tells of a change. */
export function speaksOfThePast(text: string, range: Range): boolean {
  const { before, after } = sentenceAround(text, range);
  return PAST.test(before) || PAST.test(after);
}

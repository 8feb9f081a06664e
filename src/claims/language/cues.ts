import type { Passage, Range } from '../document/passage.js';
import { clauseAround, sentenceAround } from './sentences.js';

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;

const COMING = anyOf(
  'planned',
  'proposed',
  'upcoming',
  'coming soon',
  'future',
  'todo',
  'wip',
  'roadmap',
  'not (?:yet )?(?:implemented|shipped|available|built)(?: yet)?',
);
const GONE = anyOf(
  'removed',
  'deprecated',
  'dropped',
  'retired',
  'renamed',
  'replaced',
  'superseded',
  'merged into',
  'consolidated',
  'obsolete',
  'gone',
  'legacy',
  'no longer',
  '已移除',
  '已废弃',
  '廃止',
);

const ABSENT_BEFORE = new RegExp(
  String.raw`\b${anyOf(GONE, COMING, 'replaces', 'replacing', 'replace', 'supersedes', 'instead of', 'rather than', 'formerly', 'former', 'previously', 'used to', 'old', 'hypothetical', 'imagine', 'suppose', 'your own', 'will (?:add|ship|get|have)', 'plans? to', 'would', 'there (?:is|are|was) no', "there's no", "(?:do not|don't|never) (?:use|call|pass)", 'no such', 'was(?= `)', 'not?(?= (?:[a-z]+ )?(?:`|$))')}\b`,
  'gi',
);
/** "Replaced by `x`" and "removed: use `x`" turn from what is gone to what is there. */
const TURN = /\b(?:by|with|to|into|use|see|now|favou?r of|call)\b|→|->|[:)]/i;
const MORE_NAMES = String.raw`(?:\(\))?\x60?(?:(?:,|,? and|,? or| ?/) ?\x60[^\x60]+\x60)*`;
const ABSENT_AFTER = new RegExp(
  String.raw`^${MORE_NAMES}(?: (?:tool|pack|pipeline|field|input|output|parameter|argument|option)s?)?[\s,]*` +
    anyOf(
      String.raw`(?:(?:which|that|is|are|was|were|has|have|been|now|still|later|being) )+${anyOf(GONE, COMING, 'not supported')}`,
      String.raw`[(\[][^()]{0,30}?\b${anyOf(GONE, COMING)}`,
      String.raw`(?:does not|doesn't|do not|don't|did not|never|no longer) exist`,
      String.raw`(?:will (?:be )?(?:added|ship|land|come|follow|available|removed)|would|could|might|once|used to|became|is now|was)\b`,
    ),
  'i',
);

/** Whether the writer knows that the thing is not there: it is gone, still to come, or denied. */
export function isAbsentOnPurpose(passage: Passage, range: Range): boolean {
  if (passage.markAt(range.start, 'deleted')) return true;
  const { before, after } = clauseAround(passage.text, range);
  if (ABSENT_AFTER.test(after)) return true;
  const cue = [...before.matchAll(ABSENT_BEFORE)].at(-1);
  if (!cue) return false;
  return !TURN.test(before.slice(cue.index + cue[0].length).replace(/^\w* ?\w*:/, ''));
}

const STATUS_NOTE = new RegExp(
  String.raw`^[\s\x60:()\[\]—–-]*\W{0,4}${anyOf(GONE, COMING)}(?:\s*(?:$|[:.,;()\]—–-])| (?:in|since|for|by|to)\b)`,
  'i',
);

/** Whether a cell, or the text after a name, is a note such as "removed in v2" or "(planned)". */
export function isStatusNote(text: string): boolean {
  return STATUS_NOTE.test(text.slice(0, 80));
}

export const PLANNED = new RegExp(COMING, 'i');

const OTHER_TIME_TITLE = new RegExp(
  String.raw`^\W*${anyOf(GONE, COMING, 'old', 'previous', 'former', 'before', 'was', 'history$', String.raw`v?\d+\.\d+\.\d+`, String.raw`v\d+\.\d+`, String.raw`\d{4}-\d\d-\d\d`)}\b|` +
    String.raw`\b${anyOf('change ?log', 'release (?:notes|history)', 'version history', "what's new", 'breaking changes?', 'roadmap', '(?:migrating|migration|upgrading) (?:from|guide|notes)', 'recent (?:updates|changes)')}\b|更新日志`,
  'i',
);

/** Whether a heading or a column is about the past or the future. */
export function titlesAnotherTime(title: string): boolean {
  return OTHER_TIME_TITLE.test(title);
}

const ANNOUNCES_ABSENT = new RegExp(String.raw`\b${anyOf(GONE, COMING)}\b(?! (?:by|with|to)\b)[^.]{0,40}:\s*$`, 'i');

/** Whether a sentence leads into a list of what is gone or still to come. */
export function announcesAbsent(leadIn: string): boolean {
  return ANNOUNCES_ABSENT.test(leadIn);
}

const PAST =
  /\bv\d+\.\d|\b(?:version|release) \d|\b(?:in|since|as of|until) (?:v\d|\d+\.\d|(?:[A-Z][a-z]+ )?(?:19|20)\d\d\b)|\b\d{4}-\d\d-\d\d\b|\d\s*(?:→|->)\s*(?:\d|$)|\b(?:grew|grown|shrank|previously|formerly|originally|used to|at the time|back then|started with|(?:up|down) from|there were|had|shipped with|launched with|bringing)\b/i;

/** Whether the sentence is pinned to a version or a date, or tells of a change. */
export function speaksOfThePast(text: string, range: Range): boolean {
  const { before, after } = sentenceAround(text, range);
  return PAST.test(before) || PAST.test(after);
}

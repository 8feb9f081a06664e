// What kind of section a claim stands in.
import { LIMITS } from '../base/limits.js';
import { headingsOf, type Block } from '../claims/document/model.js';
import type { Passage } from '../claims/document/passage.js';
import { announcementOf } from '../claims/language/lead-in.js';
import { anyOf, phrase } from '../claims/language/patterns.js';
import { COMING, GONE } from '../claims/language/status-words.js';
import { mentionsIn } from '../claims/names/mentions.js';
import type { NameIndex } from '../claims/names/name-index.js';
import type { Cue } from './cue.js';
import type { Site } from './site.js';

/** A tool may itself be called "history", or fetch a changelog. */
export const namesATool = (passage: Passage, names: NameIndex | undefined): boolean =>
  names !== undefined && (!!names.resolve(passage.text) || mentionsIn(passage, names).some((word) => word.resolution));

/** The sentences that lead into the lists and the table which hold a block. */
function leadInsOf(block: Block): string[] {
  const leadIns = [];
  for (let inner: Block | undefined = block; inner && leadIns.length < LIMITS.markdownDepth; inner = inner.item) {
    const holder = inner.type === 'item' ? inner.list : inner;
    leadIns.push(holder.type === 'list' || holder.type === 'table' ? announcementOf(holder) : '');
  }
  return leadIns;
}

type SectionTest = (site: Pick<Site, 'block' | 'header'>, names: NameIndex | undefined) => boolean;

function sectionOf(title: RegExp, status: string): SectionTest {
  const leadIn = phrase`\b${status}\b(?! (?:by|with|to)\b)[^.]{0,40}:\s*$`;
  return ({ block, header }, names) =>
    [...(block.type === 'heading' ? [block] : []), ...headingsOf(block)].some(
      ({ passage }) => title.test(passage.text) && !namesATool(passage, names),
    ) ||
    title.test(header?.text ?? '') ||
    leadInsOf(block).some((text) => leadIn.test(text));
}

const isInHistory = sectionOf(
  phrase`更新日志|^\W*${anyOf(String.raw`
    (?:removed|renamed|replaced|retired|dropped)\b, v?\d+\.\d+\.\d+, v\d+\.\d+, \d{4}-\d\d-\d\d
    (?:old|previous|former)(?: (?:tool )?(?:names?|tools?|packs?|versions?))?\W*$
    (?:before|was|history|migration|upgrading|contributors|credits|attributions|acknowledge?ments)\W*(?:\(.*)?$
  `)}|\b${anyOf(`
    change ?log, release (?:notes|history), version history, what's new, breaking changes?, recent (?:updates|changes)
    (?:migrating|migration|upgrading) (?:from|guide|notes)
  `)}\b`,
  '(?:removed|renamed|replaced|retired|dropped|gone)',
);

export const historySection: Cue = {
  id: 'history-section',
  effect: 'excuses',
  strength: 'proof',
  reason: 'it stands in a record of changes',
  fires: ({ site, known }) => isInHistory(site, known.names),
  examples: {
    fires: ['## Changelog\n\n- It ships 3 packs.', '| Old name | New name |\n|-|-|\n| `kiln.bake` | `kiln.fire` |'],
    silent: ['## Before you start\n\nCall `kiln.warm`.'],
  },
};

const OTHER_TIME = `(?:${GONE}|${COMING}|old|out of scope|non-goals|open (?:questions|decisions))`;
const isInOtherTime = sectionOf(
  phrase`^\W*${OTHER_TIME}\b|\broadmap\b|\b20\d\d(?:-\d\d){0,2}\)$`,
  `(?:${GONE}|${COMING})`,
);

export const otherTimeSection: Cue = {
  id: 'other-time-section',
  effect: 'excuses',
  strength: 'statement',
  reason: 'it stands in a section on another time',
  fires: ({ site, known }) => isInOtherTime(site, known.names),
  examples: {
    fires: [
      '## Roadmap\n\n- `kiln.vent`',
      '## Phase 2 (May 2025)\n\nCall `kiln.vent`.',
      'These are planned:\n\n- `kiln.vent`',
    ],
    silent: ['## Roadmap\n\nMore.\n\n## Use\n\nCall `kiln.vent`.'],
  },
};

export const isAboutAnotherTime: SectionTest = (site, names) => isInHistory(site, names) || isInOtherTime(site, names);

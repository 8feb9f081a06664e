// What kind of section or page a claim stands in.
import { LIMITS } from '../base/limits.js';
import { headingsOf, passagesOf, type Block } from '../claims/document/model.js';
import type { Passage } from '../claims/document/passage.js';
import { announcementOf } from '../claims/language/lead-in.js';
import { anyOf, phrase } from '../claims/language/patterns.js';
import { undecidedStatusOf } from '../claims/language/record-status.js';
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

const PLAN_FOLDER = phrase`(?:^|/)[._]?(?:[a-z]+[-_](?=plans))?(${anyOf(`
  plan, planning, design, proposal, rfc, adr, decision, prd, research, archived?, roadmap, backlog, idea, brainstorm, spike
  investigation, postmortem, retrospective, handoff, sprint, epic
`)})s?/|(?:^|/)(?:specs/\d+-|(?:\.kiro|superpowers)/specs/|openspec/changes/)[^/]*`;
const PLAN_FILE =
  /(?:^|\/)(?:[^/]*[-_ ](plan|proposal|design|redesign|rfc|prd|roadmap|postmortem|retrospective)|(roadmap|todo|plan|backlog|ideas))\.\w+$/i;
const PLAN_TITLE =
  /^\W*(?:rfc|adr|prd|(?:\w+ )?proposal|plan|design(?: doc\w*| record)?) ?[:\d—–-]|\b(?:implementation|migration|action|refactor\w*) plan\b|\b(?:phase|milestone|sprint) \d|\b(?:proposal|roadmap)\W*$/i;
const RECORD_KEYS = [/^\W*status\W*(?::|$)/im, /^\W*(?:date|deciders)\W*(?::|$)/im];

const CALLS_ITSELF = phrase`\bthis (?:doc\w* |page )?is (?:an?|the) (?:\w+ )?(?:design (?:spec|doc|record)|plan|proposal)`;

/** A record opens with its status and its date, or says what it is. */
function hasHeadOfRecord(blocks: Block[]): boolean {
  const head = blocks
    .slice(0, 8)
    .flatMap((block) =>
      block.type === 'table' ? block.rows.slice(0, 10).flatMap(([key]) => key ?? []) : passagesOf(block),
    );
  const says = (pattern: RegExp): boolean => head.some(({ text }) => pattern.test(text.slice(0, 400)));
  return RECORD_KEYS.every(says) || says(CALLS_ITSELF);
}

export const planPage: Cue = {
  id: 'plan-page',
  effect: 'excuses',
  strength: 'statement',
  reason: 'its page is a plan or a design record',
  fires({ site: { doc }, known: { names } }) {
    const title = doc.blocks.find((block) => block.type === 'heading')?.passage;
    if (undecidedStatusOf(doc) || PLAN_TITLE.test(title?.text ?? '') || hasHeadOfRecord(doc.blocks)) return true;
    const word = (PLAN_FOLDER.exec(doc.source.file) ?? PLAN_FILE.exec(doc.source.file))?.findLast(Boolean);
    // A server for designs or for plans has its reference under just such a name.
    const isTopic = word !== undefined && names?.withWord(word.toLowerCase())[0] && title && namesATool(title, names);
    return word !== undefined && !isTopic;
  },
  examples: {
    fires: [
      'This is the original design spec. Call `kiln.dry`.',
      { 'docs/drying-plan.md': 'Call `kiln.dry`.' },
      { 'docs/roadmaps/drying.md': 'Call `kiln.dry`.' },
      { 'specs/001-drying/tasks.md': 'Call `kiln.dry`.' },
      '# Feature Proposal — Drying\n\nCall `kiln.dry`.',
      '# Drying, Phase 2\n\nCall `kiln.dry`.',
      '# Drying\n\n- Status: shipped\n- Date: March\n\nCall `kiln.dry`.',
    ],
    silent: [{ 'docs/planets.md': 'Call `kiln.dry`.' }, '# Drying\n\nStatus: stable\n\nCall `kiln.dry`.'],
  },
};

const WORK = anyOf(String.raw`
  implementation, upgrade, migration, refactor\w*, fix(?:es)?, test(?:ing)?, audit, review, session, completion, cleanup
  validation, verification, analysis, investigation, phase ?\d+
`);
const REPORT = phrase`(\b${WORK} (?:summary|report|completed?|results|findings|observations)|(?<=\w )(?:analysis|audit|progress|investigation))\W*(?:md)?$`;

const GUIDE_FOLDER = /(?:^|\/)(?:how-?to|guide|tutorial|reference|example|skill|feature|tool|workflow|command)s?\//i;

export const workReport: Cue = {
  id: 'work-report',
  effect: 'excuses',
  strength: 'statement',
  reason: 'its page is a report on some past work',
  fires({ site: { doc }, known: { names } }) {
    const title = doc.blocks.find((block) => block.type === 'heading')?.passage;
    if (title && namesATool(title, names)) return false;
    const kind = (REPORT.exec(title?.text ?? '') ?? REPORT.exec(doc.source.file.replace(/[-_]/g, ' ')))?.[1];
    if (kind === undefined || kind.includes(' ')) return kind !== undefined;
    // A server that analyses or audits has guides under just such a title.
    const stem = kind.slice(0, 5).toLowerCase();
    return (
      !GUIDE_FOLDER.test(doc.source.file) && !names?.subjects.some(({ name }) => name.toLowerCase().includes(stem))
    );
  },
  examples: {
    fires: [
      '# Upgrade summary\n\nIt ships 4 packs.',
      { 'docs/AUDIT_REPORT.md': 'It ships 4 packs.' },
      '# Overhaul progress\n\nIt ships 4 packs.',
    ],
    silent: ['# Summary\n\nIt ships 4 packs.', { 'guides/glaze-analysis.md': 'It ships 4 packs.' }],
  },
};

// Pages that plan or report some work, and so are no manual of today's server.
import { perObject } from '../base/remember.js';
import type { Doc } from '../claims/doc.js';
import { passagesOf, type Block } from '../claims/document/model.js';
import { AGENT_FILE } from '../claims/language/agent-files.js';
import { anyOf, phrase, wordSet } from '../claims/language/patterns.js';
import { undecidedStatusOf } from '../claims/language/record-status.js';
import { wordsOf } from '../claims/names/words.js';
import type { Cue } from './cue.js';
import { namesATool } from './genre.js';

const PLAN_FOLDER = phrase`(?:^|/)[._]?(?:[a-z-]+[-_](?=plans?/|planning/))?(${anyOf(`
  plan, planning, design, proposal, rfc, adr, decision, prd, research, archived?, roadmap, backlog, idea, brainstorm, spike
  investigation, postmortem, retrospective, handoff, sprint, epic
`)})s?(?:[-_](?:docs|notes))?/|(?:^|/)(?:specs/\d+-|(?:\.kiro|superpowers)/specs/|openspec/changes/)[^/]*`;
const PLAN_FILE =
  /(?:^|\/)(?:[^/]*[-_ ](plan|proposal|design|redesign|rfc|prd|roadmap|postmortem|retrospective)|(roadmap|todo|plan|prd|backlog|ideas)|(adr|rfc)[-_][^/]*)\.\w+$/i;
const PLAN_TITLE =
  /^\W*(?:rfc|adr|prd|(?:\w+ )?proposal|plan|design(?: doc\w*| record)?) ?[:\d—–-]|\b(?:implementation|migration|action|refactor\w*) plan\b|\b(?:phase|milestone|sprint) \d|^\W*(?:story|epic|task|issue|bug) #?\d|\b(?:proposal|roadmap)\W*$|\bblueprint(?: v?\d|\W*$)/i;
const RECORD_KEYS = [/^\W*status\W*(?::|$)/im, /^\W*(?:date|deciders)\W*(?::|$)/im];

const CALLS_ITSELF = phrase`\bthis (?:doc\w* |page )?is (?:an?|the) (?:\w+ )?(?:design (?:spec|doc|record)|plan|proposal)`;

const STAGE_OF_WORK = phrase`^\W*status\W{1,8}${anyOf(String.raw`
  (?:in[- ])?review, in[- ]progress, ready[- ]for, done, to-?do, blocked, backlog, pending, deferred, open, closed, resolved
  fixed, approved, accepted, rejected, superseded, abandoned, shipped, merged, phase \d, design, planning, research, wip
  rfc, proposal, not (?:yet )?(?:started|implemented)
`)}\b`;

/** A record opens with its status and its date, or with a stage of work, or says what it is. */
function hasHeadOfRecord({ blocks, frontMatter }: Doc): boolean {
  const textsOf = (block: Block): string[] =>
    block.type === 'table'
      ? block.rows.slice(0, 10).map((row) => row.map(({ text }) => text).join(': '))
      : passagesOf(block).map(({ text }) => text.slice(0, 400));
  const head = blocks.slice(0, 8).flatMap(textsOf);
  const says = (pattern: RegExp): boolean => head.some((text) => pattern.test(text));
  const lines = [...head.flatMap((text) => text.split('\n')), ...(frontMatter?.lines ?? []).map(({ text }) => text)];
  return RECORD_KEYS.every(says) || says(CALLS_ITSELF) || lines.some((line) => STAGE_OF_WORK.test(line));
}

const SECTION_OF_RECORD = phrase`^[\W\d]*${anyOf(String.raw`
  (?:acceptance|success|exit) criteria, definition of done, non-?goals, open questions, (?:alternatives|options) considered
  proposed \w+, problem statement, current state, root cause(?: analysis)?, risks?(?: \W?\w* ?mitigations?| assessment)?, rollout(?: plan)?
  implementation (?:plan|order|phases|checklist|roadmap), decisions?, consequences, lessons learned, executive summary
  (?:files|changes) (?:changed|modified|created|made|to \w+), (?:modified|changed) files, timeline, (?:estimated )?effort, deliverables
  tasks? \W subtasks, user stor(?:y|ies)
`)}\W*$`;
/** A manual may have one such section, and a front page or an agent's rules several. */
const NO_RECORD = /(?:^|\/)(?:readme|agents?|claude|gemini|skill|copilot-instructions)\.[^/]*$/i;

function hasSectionsOfRecord({ blocks, source }: Doc): boolean {
  const titles = blocks.flatMap((block) => (block.type === 'heading' ? block.passage.text : []));
  return !NO_RECORD.test(source.file) && new Set(titles.filter((title) => SECTION_OF_RECORD.test(title))).size >= 2;
}

const isRecord = perObject((doc: Doc) => !!undecidedStatusOf(doc) || hasHeadOfRecord(doc) || hasSectionsOfRecord(doc));

export const planPage: Cue = {
  id: 'plan-page',
  effect: 'excuses',
  strength: 'statement',
  reason: 'its page is a plan or a design record',
  fires({ site: { doc }, known: { names } }) {
    const title = doc.blocks.find((block) => block.type === 'heading')?.passage;
    if (PLAN_TITLE.test(title?.text ?? '') || isRecord(doc)) return true;
    const word = (PLAN_FOLDER.exec(doc.source.file) ?? PLAN_FILE.exec(doc.source.file))?.findLast(Boolean);
    // A server for designs or for plans has its reference under just such a name.
    const isTopic = word !== undefined && names?.withWord(word.toLowerCase())[0] && title && namesATool(title, names);
    return word !== undefined && !isTopic;
  },
  examples: {
    fires: [
      'This is the original design spec. Call `kiln.dry`.',
      { 'docs/drying-plan.md': 'Call `kiln.dry`.' },
      { 'docs/kiln-split-plan/drying.md': 'Call `kiln.dry`.' },
      { 'planning-docs/drying.md': 'Call `kiln.dry`.' },
      { 'docs/adr-drying.md': 'Call `kiln.dry`.' },
      { 'PRD.md': 'Call `kiln.dry`.' },
      { 'docs/roadmaps/drying.md': 'Call `kiln.dry`.' },
      { 'specs/001-drying/tasks.md': 'Call `kiln.dry`.' },
      '# Feature Proposal — Drying\n\nCall `kiln.dry`.',
      '# Drying\n\nStatus: in review\n\nCall `kiln.dry`.',
      { 'drying.md': '## Acceptance criteria\n\nCall `kiln.dry`.\n\n## Risks' },
      '# Drying, Phase 2\n\nCall `kiln.dry`.',
      '# Drying\n\n- Status: shipped\n- Date: March\n\nCall `kiln.dry`.',
    ],
    silent: [{ 'docs/planets.md': 'Call `kiln.dry`.\n\n## Risks' }, '# Drying\n\nStatus: stable\n\nCall `kiln.dry`.'],
  },
};

const WORK = anyOf(String.raw`
  implementation, upgrade, migration, refactor\w*, fix(?:es)?, test(?:ing)?, audit, review, session, completion, cleanup
  validation, verification, analysis, investigation, phase ?\d+
`);
const KIND_OF_REPORT = anyOf(
  'analys[ie]s, audit, progress, investigation, report, diagnostic, benchmark, review, evaluation, assessment',
);
/** A language or a date may follow. */
const END = String.raw`(?:[ .]\d{2,4})*(?:\.[a-z]{2})?\W*(?:md)?$`;
const REPORT = phrase`\b(?:${WORK}|benchmark) (?:summary|report|completed?|results|findings|observations|log)${END}`;
const MAY_BE_REPORT = phrase`(?:\w (${KIND_OF_REPORT})${END}|(?:^|/)(?:\w+ )?(${KIND_OF_REPORT})s?/)`;

const OF_A_RELEASE = /(?<![a-z\d])v\d+[._]\d+[._]\d+[^/]*$/i;
/** `DecisionLog.md` and `work-journal.md`, but not the page of a tool such as `git_log`. */
const JOURNAL =
  /(?:^|\/)(?:(?:assumption|decision|work|dev|progress|session|agent)s?[-_ ]?(?:log|journal|diary)|journal|diary)\.\w+$/i;
const GUIDE_FOLDER = /(?:^|\/)(?:how-?to|guide|tutorial|reference|example|skill|feature|tool|workflow|command)s?\//i;

export const workReport: Cue = {
  id: 'work-report',
  effect: 'excuses',
  strength: 'statement',
  reason: 'its page is a report on some past work',
  fires({ site: { doc }, known: { names } }) {
    const { file } = doc.source;
    const title = doc.blocks.find((block) => block.type === 'heading')?.passage;
    if (title && namesATool(title, names)) return false;
    const captions = [title?.text ?? '', file.replace(/[-_]/g, ' ')];
    if (OF_A_RELEASE.test(file) || JOURNAL.test(file) || captions.some((caption) => REPORT.test(caption))) return true;
    const kind = captions.flatMap((caption) => MAY_BE_REPORT.exec(caption) ?? []).findLast(Boolean);
    // A server that analyses or audits has guides under just such a title.
    const stem = kind?.slice(0, 5).toLowerCase();
    return !!stem && !GUIDE_FOLDER.test(file) && !names?.subjects.some(({ name }) => name.toLowerCase().includes(stem));
  },
  examples: {
    fires: [
      '# Upgrade summary\n\nIt ships 4 packs.',
      '# Overhaul progress\n\nIt ships 4 packs.',
      { 'docs/CUTOVER_REPORT.md': 'It ships 4 packs.' },
      { 'docs/task-reports/drying.md': 'It ships 4 packs.' },
      { 'DecisionLog.md': 'It ships 4 packs.' },
      { 'docs/audits/evidence.md': 'It ships 4 packs.' },
      { 'docs/checks-v0.6.0.md': 'It ships 4 packs.' },
    ],
    silent: ['# Summary\n\nIt ships 4 packs.', { 'guides/glaze-analysis.md': 'It ships 4 packs.' }],
  },
};

const OF_NOTES = wordSet(`
  analysis archive assessment audit backup brainstorm brief comparison completed completion deprecated design draft experiment experiments feedback
  findings fix fixes handoff handover ideas implementation investigation learnings legacy lessons meeting obsolete old phase
  plan planning plans progress proposal report reports research results retro review scratch sprint status success summary todo wip
`);
const DATE = /(?<!\d)20[2-9]\d[-_]?[01]\d/;
/** The folders above the docs, and that of a README, are named for the project. */
const OWN_PATH = /(?<=^|\/)readme[^/]*$|(?<=(?:^|\/)_?docs?\/)(?!(?:.*\/)?readme).*|[^/]*$/i;
const pageAt = (file: string): Record<string, string> => ({ [file]: 'It ships 4 packs.' });

export const workingNotes: Cue = {
  id: 'working-notes',
  effect: 'doubts',
  strength: 'statement',
  reason: 'the name of its page suggests working notes, which nobody keeps up',
  fires({ site: { doc }, known: { names } }) {
    const { file } = doc.source;
    if (GUIDE_FOLDER.test(file) || AGENT_FILE.test(file) || /guide[^/]*$/i.test(file)) return false;
    // A server for plans or reports has its manual under just such a name.
    const isTopic = (word: string): boolean => [word, word.replace(/s$/, '')].some((form) => names?.withWord(form)[0]);
    const path = OWN_PATH.exec(file)![0].replaceAll('/', ' ');
    return DATE.test(path) || wordsOf(path).some((word) => OF_NOTES.has(word) && !isTopic(word));
  },
  examples: {
    fires: ['docs/DRYING_PLAN_V2.md', 'docs/scratch/drying.md', 'sweep-2026-03-02.md', 'README-old.md'].map(pageAt),
    silent: ['audit-server/README.md', 'research/docs/usage.md', 'docs/guides/fix-cracks.md', 'audit-guide.md'].map(
      pageAt,
    ),
  },
};

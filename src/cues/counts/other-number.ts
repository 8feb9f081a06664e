// What shows that a number is no count of today's catalog.
import { escapeRegExp } from '../../base/wildcard.js';
import type { HeldCount } from '../../claims/counts/model.js';
import { wholeOf, type Block } from '../../claims/document/model.js';
import { announcementOf } from '../../claims/language/lead-in.js';
import { anyOf, phrase, wordSet } from '../../claims/language/patterns.js';
import { fenced, type Mismatch } from '../cue.js';
import { project } from '../example-project.js';
import { isNear } from './size.js';
import { OFFERS, type CountCue } from './total.js';

const EXCUSES = { effect: 'excuses', strength: 'statement' } as const;

const ROUGHLY = anyOf('over, about, around, roughly, nearly, almost, approximately, than, least, under, some, between');
/** A `>` is neither the end of a tag nor the head of an arrow. */
const ESTIMATE = phrase`(?:[~≈<≤≥±]|(?<![\w"'/}=-])>|\b${ROUGHLY}|\d\s*(?:[–-]|to|or|and)|超过|约|約)\s*$`;

export const estimate: CountCue = {
  ...EXCUSES,
  id: 'estimate',
  reason: 'it is an estimate',
  fires: ({ claim: { words } }) =>
    ESTIMATE.test(words.before) || /^\W*(?:or (?:more|fewer|less)|以上)/.test(words.after),
  examples: {
    fires: ['It has ~12 packs.', 'It has between 9 and 12 packs.', 'It has over 12 tools.'],
    silent: ['It has 12 tools over HTTP.'],
  },
};

const BOUND = phrase`\b${anyOf(`
  allows?, only supports?, (?<!(?:access to|${OFFERS}) )up to, if you (?:have|add|enable|install), most, max(?: of)?
  top, first, last, next, every, each, per
`)}\s*$|\b(?:limits?|limited|maximum|caps?|capped|at a time|at once)\b.{0,50}$`;

export const limit: CountCue = {
  ...EXCUSES,
  id: 'limit',
  reason: 'it is a limit',
  fires: ({ claim: { words } }) =>
    BOUND.test(words.before) || /^\W*(?:at a time|at once|per|max|limit)\b/i.test(words.after),
  examples: {
    fires: ['Some editors allow at most 40 tools.', 'Use up to 12 tools.'],
    silent: ['It exposes up to 12 tools.'],
  },
};

const NUMBERED = phrase`\b${anyOf(`
  step, phase, tier, level, part, chapter, section, figure, table, option, port, version, python, node, java, http, oauth
  microsoft, office, dynamics
`)} $`;

export const ordinal: CountCue = {
  ...EXCUSES,
  id: 'ordinal',
  reason: 'the number belongs to the word before it',
  fires: ({ claim }) => NUMBERED.test(claim.words.before),
  examples: { fires: ['Python 3 tools are fine.'], silent: ['On Python 3.11 it has 3 tools.'] },
};

const DATED = phrase`\bv\d+\.\d|\b(?:version|release) \d|\d{4}-\d\d-\d\d|\b(?:in|since|as of|until) (?:v\d|\d+\.\d|(?:[a-z]+ )?(?:19|20)\d\d\b)`;
const CHANGED = phrase`\d\s*(?:→|->)\s*$|\b${anyOf(String.raw`
  grew, grown, shrank, previously, formerly, originally, had, bringing, last (?:year|month|release), there were
  (?<!(?:is|are|be|been) )used to, at the time, back then, shipped, launched, (?:started|began) with, (?:up|down|went) from
  (?:plan|aim|hope)s? to, will (?:reach|grow), goal, (?:future|proposed|planned|removed|original|before|target)(?=(?: \w+)?\W*:)
`)}\b`;

export const countOfAnotherTime: CountCue = {
  ...EXCUSES,
  id: 'count-of-another-time',
  reason: 'its sentence is about a version, a date or a change',
  fires: ({ claim: { words } }) =>
    DATED.test(`${words.before} ${words.after}`) || CHANGED.test(words.before) || /^\s*(?:→|->)\s*\d/.test(words.after),
  examples: {
    fires: [
      'In v0.3 it ships 3 packs.',
      'It grew from 3 packs.',
      'We plan to reach 20 packs.',
      'Future: 20 packs.',
      'Removed: 6 packs in total.',
    ],
    silent: ['It has 7 tools that can be used to fire pots.', 'It has 7 tools for pots that were previously glazed.'],
  },
};

export const besideTheTotal: CountCue = {
  ...EXCUSES,
  id: 'beside-the-total',
  reason: 'its sentence gives the true total too, so this counts something else',
  fires: ({ claim: { words, total, thing, isOfPart } }) =>
    !isOfPart &&
    new RegExp(String.raw`\b${total} (?:\w+ )?${escapeRegExp(thing)}\b`).test(`${words.before} ${words.after}`),
  examples: { fires: ['Go: 5 packs; Node: 4 packs.'], silent: ['It has 4 packs for 5 kilns.'] },
};

export const noSuchThings: CountCue = {
  ...EXCUSES,
  id: 'no-such-things',
  reason: 'the catalog has none of these, so the word means something else',
  fires: ({ claim: { thing, total } }) => thing === 'pipelines' && total === 0,
  examples: { fires: [project('It found 9 pipelines.')], silent: ['It has 9 pipelines.'] },
};

/** A comparison is about the other side, up to where it turns to "we". */
const COMPARES = phrase`\b(?:unlike|compared (?:to|with)|whereas|(?:for|by|in) comparison)\b(?![^]*\b(?:we|our|this|it)\b)[^,]*(?:$|, (?:with its|which|that|\w+ (?:has|ships)) [^,]*$)`;
const OTHERS = phrase`\b(?:(?:(?:an)?other|rival|competing|similar|upstream|some|most|many) (?:mcp )?(?:server|product|project|registr|framework|platform)\w*|competitors?|rivals?|alternatives) (?:\w+\s+){1,2}$`;
const OWNER = new RegExp(
  String.raw`\b([A-Z][\w-]+)(?:'s(?: own)?|(?:'s)? (?:MCP )?(?:server )?(?:itself |already |also )?(?:has|includes|loads|comes with|${OFFERS}))\s+$`,
);
const NO_PRODUCT = wordSet('catalog each it mcp our package project registry server that the this we which you');

/** "Acme has 12 tools", where Acme is not known to be the project. A family of its tools is never larger than the whole. */
function hasOtherOwner({ claim: { words, ownWords, value, total }, known: { names } }: Mismatch<HeldCount>): boolean {
  const owner = OWNER.exec(words.before)?.[1]!.toLowerCase();
  if (!owner || NO_PRODUCT.has(owner) || owner.split('-').every((part) => ownWords.has(part))) return false;
  return value < total || names!.withWord(owner).length === 0;
}

export const anotherProduct: CountCue = {
  ...EXCUSES,
  id: 'another-product',
  reason: 'it counts those of another product',
  fires(mismatch) {
    const { claim } = mismatch;
    return (
      COMPARES.test(claim.words.before) ||
      OTHERS.test(claim.words.before) ||
      (hasOtherOwner(mismatch) && !isNear(claim))
    );
  },
  examples: {
    fires: ['Other servers ship 90 tools.', 'Unlike Acme, with its 6 tools, it is small.', 'Acme has 25 packs.'],
    silent: ['Unlike Acme, we ship 6 tools.', '# Acme\n\nAcme has 25 packs.'],
  },
};

export const namedOwner: CountCue = {
  id: 'named-owner',
  effect: 'freezes',
  strength: 'hint',
  reason: 'it is said of a name that may be another product',
  fires: hasOtherOwner,
  examples: { fires: ['Acme has 6 packs.'], silent: ['The server has 6 packs.'] },
};

const TREE_COMMENT = /^\W*[├└│|+`][^#←]*(?:#|←|<-|\/\/|—|\()/;
const SAYS = phrase`\b(?:says|prints|logs|reports|output|message)\b[^"]{0,20}"[^"]*$`;
const SHOWS_OUTPUT = phrase`\b${anyOf(`
  output, prints?, logs, (?:should|will|you'll) (?:see|get), respon(?:ds?|se), repl(?:y|ies), answers?
`)}\b[^.]{0,40}:\s*$`;
const LONGEST_SAMPLE = 20;

function isQuotedOutput(block: Block): boolean {
  let first: Block = wholeOf(block);
  for (let blocks = 0; first.previous?.quoted && blocks < LONGEST_SAMPLE; blocks += 1) first = first.previous;
  return block.quoted && SHOWS_OUTPUT.test(announcementOf(first));
}

export const sampleOutput: CountCue = {
  ...EXCUSES,
  id: 'sample-output',
  reason: 'it is sample output',
  fires({ claim: { words }, site: { doc, block, passage, start } }) {
    if (block.type === 'code') return block.language !== 'mermaid' && !TREE_COMMENT.test(words.before);
    // In a source file, backticks hold a string like any other.
    const isCode = doc.syntax !== 'text' && passage.markAt(start, 'code') !== undefined;
    return isCode || SAYS.test(words.before) || isQuotedOutput(block);
  },
  examples: {
    fires: [fenced('text', '42 packs registered'), 'It prints `3 packs`.', 'You should see:\n\n> There are 12 tools.'],
    silent: [fenced('', '└── main.go  # the server and its 7 tools'), fenced('mermaid', 'a[7 tools] --> b')],
  },
};

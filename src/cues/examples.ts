// Code that is shown for some other end than to be copied.
import { headingsOf, type Block, type Code } from '../claims/document/model.js';
import type { Token } from '../claims/document/passage.js';
import { AGENT_FILE } from '../claims/language/agent-files.js';
import { announcementOf } from '../claims/language/lead-in.js';
import { anyOf, phrase } from '../claims/language/patterns.js';
import { escapeRegExp } from '../base/wildcard.js';
import { fenced, type Cue, type Mismatch } from './cue.js';
import { isTranscript } from './quotation.js';
import { withoutRun, type Site } from './site.js';

/** A name, or fields that hang on one. */
type Call = { token: Token } | { anchor: Token };
type CallCue = Cue<Call>;

const EXCUSES = { effect: 'excuses', strength: 'statement' } as const;
const anchorOf = ({ claim }: Mismatch<Call>): Token => ('anchor' in claim ? claim.anchor : claim.token);
const call = (language = 'json'): string => fenced(language, '{ "name": "kiln.cool", "arguments": { "hours": 1 } }');

const WRONG = phrase`❌|✗|\b${anyOf(String.raw`
  wrong, incorrect, invalid, bad\b, broken, malformed, mistake, fail(?:s|ing)?\b, rejected, refused, provoke, deliberately
  (?:unknown|unexpected|undeclared) (?:field|input|param|arg|tool), non-?existent, (?:must|should) (?:not|throw|reject)
  on purpose, don't, do not, avoid, missing, omit, leaving out, without (?:the |a )?(?:required|\x60)
  (?:an|the|validation) error, error (?:example|case|handling), before:, old:
`)}`;
const RIGHT = /✅|✓|\b(?:correct|right|good|valid|instead|fixed|after:)/i;
const WRONG_IN_PROSE =
  /(?:❌|✗|\b(?:wrong|incorrect|invalid|bad|mistake)(?: \w+)?:(?: (?:using|calling))?|\b(?:don't|do not|never|avoid)(?::| (?!\w+:)\w+)?)\W*$/i;
const WRONG_LABEL = /^\W*(?:❌|✗|(?:wrong|incorrect|invalid|bad|(?:common )?mistakes?)(?: \w+)?\W*$)/i;
const ERRORS_TITLE = /^\W*(?:errors?|error (?:codes|handling|cases|examples?)|common mistakes|anti-?patterns?)\W*$/i;

/** The comment above a place in a code block, or the one that ends its line. */
function commentNear({ passage, start }: Site): string {
  const above = passage
    .before(start, 400)
    .split(/\n\s*\n/)
    .at(-1)!;
  return (
    [...`${above}${passage.after(start, 200).split('\n', 1)[0]}`.matchAll(/(?:^|\s)(?:\/\/|#) .*/g)].at(-1)?.[0] ?? ''
  );
}

export const counterExample: CallCue = {
  ...EXCUSES,
  id: 'counter-example',
  reason: 'it is shown because it is wrong',
  fires(mismatch) {
    const site = mismatch.known.siteOf(anchorOf(mismatch));
    const { block } = site;
    if (block.type !== 'code') {
      const leadIn = block.type === 'item' && site.start <= 1 ? announcementOf(block.list) : '';
      const label = site.header?.text ?? leadIn;
      return WRONG_IN_PROSE.test(withoutRun(site.sentence.before)) || WRONG_LABEL.test(label);
    }
    const captions = [commentNear(site), `${announcementOf(block)} ${block.meta}`];
    const verdict = captions.find((caption) => WRONG.test(caption) || RIGHT.test(caption));
    return verdict === undefined ? ERRORS_TITLE.test(block.heading?.passage.text ?? '') : WRONG.test(verdict);
  },
  examples: {
    fires: [
      `This is wrong:\n\n${call()}`,
      '❌ `kiln.cool(hours=1)`',
      '❌ Bad: `kiln.fire`, `kiln.do`',
      'Common mistake: using `kiln.cool(hours=1)`',
      '| Mistake | Why |\n|-|-|\n| `kiln.cool(hours=1)` | too long |',
      'Bad names:\n\n- `kiln.do`',
    ],
    silent: [`Correct:\n\n${call()}`, 'If it fails, call `kiln.cool(hours=1)`.'],
  },
};

const REFUSAL = /^\W*(?:"?error"?\s*:|HTTP\S* 4\d\d)|"isError"\s*:\s*true/i;
const TELLS_OF_REFUSAL =
  /^(?:This|That|It)(?: call)? (?:fails|is (?:rejected|refused)|(?:returns|gives) an? (?:\w+ )?error)\b(?! (?:if|when|unless)\b)/;

export const refused: CallCue = {
  ...EXCUSES,
  id: 'refused',
  reason: 'it is followed by its refusal',
  fires({ site: { doc, block } }) {
    if (block.type !== 'code') return false;
    const at = doc.blocks.indexOf(block);
    const [next, afterNext] = doc.blocks.slice(at + 1, at + 3);
    const words = next?.type === 'paragraph' ? next.passage.text : undefined;
    const reply =
      words !== undefined && !/\b(?:if|when|on (?:error|failure)|errors?)\b/i.test(words) ? afterNext : next;
    return TELLS_OF_REFUSAL.test(words ?? '') || (reply?.type === 'code' && REFUSAL.test(reply.passage.text));
  },
  examples: { fires: [`${call()}\nThis returns an error.`], silent: [`${call()}\nThis fails if it is cold.`] },
};

export const recordedCall: CallCue = {
  ...EXCUSES,
  id: 'recorded-call',
  reason: 'it records what some agent did, mistakes and all',
  fires: ({ site: { block } }) => block.type === 'code' && isTranscript(block),
  examples: { fires: [`From the transcript:\n\n${call()}`], silent: [call('console')] },
};

/** A stub only shows a signature. A method, or a function that does something, is a program's own. */
const HAS_CODE = /^\(\s*self\b|\n[ \t]+(?:[\w, ]+= )?(?:return|await|raise|throw) |\n[ \t]+(?:const )?\w+ = .*[^,\n]\n/;

const DEFINITION = /\b(?:def|function) $/;

export const isInEntryOf = (block: Code, word: string): boolean =>
  headingsOf(block).some(({ passage }) => passage.text.includes(word));

function hasCodeAfter({ passage }: Code, nameEnd: number): boolean {
  return HAS_CODE.test(passage.after(nameEnd, 2000).split(/\b(?:def|function) /, 1)[0]!);
}

/** With `mayBeTool`, a definition that is registered, is a stub, or stands in the tool's entry is that of the tool. */
function defines(block: Code, word: string, mayBeTool: boolean): boolean {
  const name = escapeRegExp(word);
  const { text } = block.passage;
  if (new RegExp(String.raw`^[ \t]*(?:from \S+ )?import (?:.*|[({][^)}]{0,500})\b${name}\b`, 'm').test(text))
    return true;
  const found = new RegExp(String.raw`(@\w+\.tool\b.*\n.*)?\b(?:def|function) ${name}(?=\()`).exec(text);
  if (!found || !mayBeTool) return found !== null;
  return !found[1] && !isInEntryOf(block, word) && hasCodeAfter(block, found.index + found[0].length);
}

export const ownFunction: CallCue = {
  ...EXCUSES,
  id: 'own-function',
  reason: "the page's code defines or imports a function of this name",
  fires(mismatch) {
    const anchor = anchorOf(mismatch);
    const { doc, block, passage, end } = mismatch.known.siteOf(anchor);
    // In quotes it is the tool after all, which the function calls.
    if (block.type !== 'code' || /["']/.test(passage.after(end, 1))) return false;
    const holds = (other: Block): other is Code => other.type === 'code' && other.passage.text.includes(anchor.text);
    return doc.blocks.filter(holds).some((code) => defines(code, anchor.text, 'anchor' in mismatch.claim));
  },
  examples: {
    fires: [fenced('python', 'import kiln.cool', 'kiln.cool(hours=1)')],
    silent: [fenced('python', 'import json', 'kiln.cool(hours=1)')],
  },
};

export const sourceSketch: CallCue = {
  id: 'source-sketch',
  effect: 'doubts',
  strength: 'statement',
  reason: 'it stands in the definition of a function, which shows how a tool is written and not how it is called',
  fires(mismatch) {
    const anchor = anchorOf(mismatch);
    const { block, passage, start, end } = mismatch.known.siteOf(anchor);
    if (block.type !== 'code' || !DEFINITION.test(passage.before(start, 10))) return false;
    const isMethod = /^\(\s*self\b/.test(passage.after(end, 20));
    return isMethod || (hasCodeAfter(block, end) && !isInEntryOf(block, anchor.text));
  },
  examples: {
    fires: [fenced('python', '@mcp.tool()', 'def kiln.cool(hours: int):', '    return wait(hours)')],
    silent: [fenced('python', 'def kiln.cool(hours: int): ...')],
  },
};

const SAMPLE_TITLE = /\b(?:examples?|samples?|templates?|(?:output|report|response) (?:format|structure))\b/i;

export const agentSample: Cue = {
  ...EXCUSES,
  id: 'agent-sample',
  reason: 'it stands in a sample of what an agent is asked, or is to write',
  fires({ site: { doc, block } }) {
    if (!AGENT_FILE.test(doc.source.file)) return false;
    if (block.type === 'code' && /^(?:md|markdown)$/.test(block.language)) return true;
    const isProse = block.type !== 'code' || /^(?:|text)$/.test(block.language);
    return isProse && headingsOf(block).some(({ passage }) => SAMPLE_TITLE.test(passage.text));
  },
  examples: {
    fires: [{ '.claude/agents/review.md': '## Example requests\n\n- "Review the `kiln.vent` pack"' }],
    silent: [{ '.claude/agents/review.md': '## Steps\n\nCall `kiln.vent`.' }, '## Examples\n\nCall `kiln.vent`.'],
  },
};

export const givenAround: CallCue = {
  ...EXCUSES,
  id: 'given-around',
  reason: 'the object around this call gives the field, and may pass it on',
  fires({ finding: { rule, truth = '' }, site: { block, passage, start } }) {
    if (rule !== 'wrong-required' || block.type !== 'code') return false;
    const lines = passage.text.slice(0, start).split('\n');
    const depth = lines.pop()!.search(/\S|$/);
    const key = new RegExp(String.raw`^\s{0,${Math.max(0, depth - 1)}}["']?${escapeRegExp(truth)}["']?:`);
    return depth > 0 && lines.some((line) => key.test(line));
  },
  examples: {
    fires: [
      fenced(
        'json',
        '{',
        '  "heat": 900,',
        '  "steps": [',
        '    { "tool": "kiln.fire", "input": { "minutes": 5 } }',
        '  ]',
        '}',
      ),
    ],
    silent: [
      fenced(
        'json',
        '[',
        '  { "tool": "kiln.fire", "input": {',
        '    "heat": 900 } },',
        '  { "tool": "kiln.fire", "input": { "minutes": 5 } }',
        ']',
      ),
    ],
  },
};

const ADDS_A_TOOL = phrase`\b(?:add|writ|creat|implement|defin)(?:e|ing)? (?:(?:an?|your|own|new|custom|mcp|more) )+(?:tool|pack)s?\b`;

export const madeUpTool: CallCue = {
  ...EXCUSES,
  id: 'made-up-tool',
  reason: 'its code shows how to add a tool',
  fires({ site: { doc, block } }) {
    const titles = [doc.source.file.replace(/[-_]/g, ' '), ...headingsOf(block).map(({ passage }) => passage.text)];
    return block.type === 'code' && titles.some((title) => ADDS_A_TOOL.test(title));
  },
  examples: {
    fires: [`## Adding a new tool\n\n${fenced('json', '{ "name": "kiln.dry", "arguments": {} }')}`],
    silent: [
      '## Adding a new tool\n\nThen call the `kiln.dry` tool.',
      `## Tools\n\n${fenced('json', '{ "name": "kiln.dry", "arguments": {} }')}`,
    ],
  },
};

const ONLY_THE_REST = phrase`\b(?:plus|in addition|additional(?:ly)?|also (?:pass|send|give|set|add)|as (?:above|before)|(?:the )?same (?:fields|inputs|arguments|parameters))\b[^.]{0,60}:\s*$`;

export const addsToAnother: CallCue = {
  ...EXCUSES,
  id: 'adds-to-another',
  reason: 'it shows only what is added to another call',
  fires: ({ finding: { rule }, site: { block } }) =>
    rule === 'wrong-required' &&
    block.type === 'code' &&
    ONLY_THE_REST.test(block.previous?.type === 'paragraph' ? block.previous.passage.text : ''),
  examples: {
    fires: [`Call it with the same fields, plus:\n\n${fenced('python', 'kiln.fire(minutes=5)')}`],
    silent: [`Call it:\n\n${fenced('python', 'kiln.fire(minutes=5)')}`],
  },
};

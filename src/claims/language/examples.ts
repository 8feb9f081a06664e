import type { Block } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { announcementOf } from './lead-in.js';
import { anyOf, phrase } from './patterns.js';

const WRONG = phrase`❌|✗|\b${anyOf(String.raw`
  wrong, incorrect, invalid, bad\b, broken, malformed, mistake, fail(?:s|ing)?\b, rejected, refused, provoke, deliberately
  on purpose, don't, do not, avoid, missing, omit, leaving out, without (?:the |a )?(?:required|\x60)
  (?:an|the|validation) error, error (?:example|case|handling), before:, old:
`)}`;
const RIGHT = /✅|✓|\b(?:correct|right|good|valid|instead|fixed|after:)/i;
const TRANSCRIPT =
  /\btranscripts?\b|\b(?:session|chat|conversation|agent) log\b|\b(?:captured|recorded) (?:session|run|call|conversation)/i;

/** The comment above a place in a code block, or the one that ends its line. */
function commentNear({ text }: Passage, index: number): string {
  const lines = text
    .slice(Math.max(0, index - 400), index)
    .split(/\n\s*\n/)
    .at(-1)!;
  const rest = text.slice(index, index + 200).split('\n', 1)[0]!;
  return [...`${lines}${rest}`.matchAll(/(?:^|\s)(?:\/\/|#) .*/g)].at(-1)?.[0] ?? '';
}

/** Whether an example is shown because it is wrong: to provoke an error, or as what not to do. */
export function isCounterExample(block: Block, passage: Passage, index: number): boolean {
  const near = block.type === 'code' ? commentNear(passage, index) : passage.before(index, 60);
  const captions = block.type === 'code' ? [near, `${announcementOf(block)} ${block.meta}`] : [near];
  const verdict = captions.find((caption) => WRONG.test(caption) || RIGHT.test(caption));
  if (verdict !== undefined) return WRONG.test(verdict);
  return /^\W*(?:errors?|error (?:codes|handling|cases|examples?)|common mistakes|anti-?patterns?)\W*$/i.test(
    block.heading?.passage.text ?? '',
  );
}

const SHOWS_OUTPUT = phrase`\b${anyOf(`
  output, prints?, logs, (?:should|will|you'll) (?:see|get), respon(?:ds?|se), repl(?:y|ies), answers?
`)}\b[^.]{0,40}:\s*$`;
const LONGEST_SAMPLE = 20;

/** Whether a block stands in a quote of what a program or an agent says: "You should see:". */
export function isQuotedOutput(block: Block): boolean {
  let first: Block = block.type === 'item' ? block.list : block;
  for (let blocks = 0; first.previous?.quoted && blocks < LONGEST_SAMPLE; blocks += 1) first = first.previous;
  return block.quoted && SHOWS_OUTPUT.test(announcementOf(first));
}

/** Whether a block records what some agent did, mistakes and all. */
export function isTranscript(block: Block): boolean {
  const meta = block.type === 'code' ? `${block.language} ${block.meta}` : '';
  return (
    TRANSCRIPT.test(`${meta} ${announcementOf(block)}`) ||
    /^\W*(?:\w+ )?transcripts?\W*$|\b(?:captured|session) transcript/i.test(block.heading?.passage.text ?? '')
  );
}

import { posix } from 'node:path';
import * as z from 'zod';
import type { JsonObject } from '../base/json.js';
import { DeckError } from './errors.js';
import { arrangeDeck } from './from-docs/arrange.js';
import type { ProducerJob } from './job.js';
import type { Model } from './model.js';
import { inShell } from './shell.js';
import type { ProducerSkill } from './skill.js';
import { defineTool, runToolLoop, type Tool } from './tool-loop.js';
import { validateDeck } from './validate.js';

export const PRODUCER_TURNS = { alone: 80, withCritique: 120 };

const DECK_FILE = 'index.html';

/** The protocol allows no dot in a tool's name. */
function readingTools({ caller, signal }: ProducerJob): Tool[] {
  const call = async (pack: string, input: JsonObject): Promise<unknown> => {
    const result = await caller.call(pack, input, signal);
    if (!result.ok) return { error: result.error.message };
    // The passages of a page repeat its content, at twice the tokens.
    const { passages, ...output } = result.output as JsonObject;
    return output;
  };
  return [
    defineTool({
      name: 'docs_search',
      description: 'Finds the passages of the docs that best match some words.',
      input: z.object({ query: z.string(), limit: z.int().min(1).max(50).default(10) }),
      run: (input) => call('docs.search', input),
    }),
    defineTool({
      name: 'docs_read',
      description: 'Reads one page of the docs.',
      input: z.object({ file: z.string().describe('As docs_search gives it.') }),
      run: (input) => call('docs.read', input),
    }),
  ];
}

async function writeWithModel(model: Model, skill: ProducerSkill, job: ProducerJob): Promise<string> {
  let deck: string | undefined;
  // The write is held in memory, so no path that a model gives ever reaches the disk.
  const write = defineTool({
    name: 'write_file',
    description: `Writes the deck, which is the one file ${DECK_FILE} in the deck's folder, and validates it.`,
    input: z.object({ path: z.string().default(DECK_FILE), content: z.string() }),
    run({ path, content }) {
      if (posix.normalize(path) !== DECK_FILE) {
        return { error: `Refused: only ${DECK_FILE} in the deck's folder can be written, not ${path}.` };
      }
      deck = /<(?:!doctype|html|body)\b/i.test(content) ? content : inShell(job.intent, content);
      return validateDeck(deck, skill.slides, job.readPage);
    },
  });
  const lastWords = await runToolLoop({
    model,
    role: 'producer',
    instructions: `${skill.instructions}\n\nThe slide grammar: ${JSON.stringify(skill.slides)}`,
    task: `The brief: ${job.intent}`,
    tools: [...readingTools(job), write],
    turns: job.turns ?? PRODUCER_TURNS.alone,
    signal: job.signal,
  });
  if (deck !== undefined) return deck;
  const said = lastWords && ` It said: ${JSON.stringify(lastWords.slice(0, 300))}`;
  const advice = 'Try an intent that the docs cover, or a model that calls tools.';
  throw new DeckError(`The model ended without writing ${DECK_FILE}. ${advice}${said}`);
}

/** The HTML of a deck. It is not yet validated. */
export function produceDeck(skill: ProducerSkill, job: ProducerJob): Promise<string> {
  return job.model ? writeWithModel(job.model, skill, job) : arrangeDeck(skill.slides, job);
}

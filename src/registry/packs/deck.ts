import * as z from 'zod';
import { definePack } from '../define.js';
import { READS } from './shared.js';

/** With a model in the config, these packs send the docs or the deck to it. */
const MAY_ASK_A_MODEL = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true };

const intent = z.string().trim().min(1).max(2000).describe('What the deck is about, and for whom.');
const skill = z.string().default('deck-producer').describe('The producer skill, which declares the slide grammar.');

const givenDeck = {
  html: z.string().optional().describe('The deck itself. Give this or artifact_key.'),
  artifact_key: z.string().min(1).optional().describe('The key of a stored deck. Give this or html.'),
};

const storedDeck = {
  artifact_key: z.string().describe('The key of the deck in the artifact store.'),
  slides: z.int().describe('How many slides it has.'),
};

export const deckProduce = definePack({
  name: 'deck.produce',
  description:
    "Turns what the project's docs say about a subject into one self-contained HTML slide deck, and stores it. " +
    'With no model in the config, it selects and arranges passages, and each slide cites its page.',
  input: z.strictObject({ intent, skill }),
  output: z.object(storedDeck),
  annotations: MAY_ASK_A_MODEL,
  errors: ['invalid_input', 'deck_failed', 'artifact_failed'],
  async run(input, context) {
    return (await import('../decks.js')).produce(input, context);
  },
});

export const deckCritique = definePack({
  name: 'deck.critique',
  description:
    'Repairs the layout, navigation and self-containment of a deck, and stores the result under a new key. A ' +
    'patch that changes the words is dropped. With no model in the config, it splits overfull slides.',
  input: z.strictObject({ ...givenDeck, intent: intent.optional(), skill }),
  output: z.object({
    ...storedDeck,
    patches: z.int().describe('How many repairs were made.'),
    warnings: z.array(z.string()).describe('Each patch that was dropped, or that the critic skill is missing.'),
  }),
  annotations: MAY_ASK_A_MODEL,
  errors: ['invalid_input', 'not_found', 'deck_failed', 'artifact_failed'],
  async run(input, context) {
    return (await import('../decks.js')).critique(input, context);
  },
});

export const deckValidate = definePack({
  name: 'deck.validate',
  description:
    "Holds an HTML deck against a skill's slide grammar, and finds what it loads or links to outside its file. A " +
    'bad deck is a result, not a failure.',
  input: z.strictObject({ ...givenDeck, skill }),
  output: z.object({
    ok: z.boolean().describe('True when there are no errors.'),
    slides: storedDeck.slides,
    errors: z
      .array(z.string())
      .describe(
        'Too few slides, external references, kinds absent or not allowed, and slides that change what a page says.',
      ),
    warnings: z.array(z.string()).describe('An unusual length, little variety, and long runs of one kind.'),
  }),
  annotations: READS,
  errors: ['invalid_input', 'not_found', 'artifact_failed'],
  async run(input, context) {
    return (await import('../decks.js')).validate(input, context);
  },
});

import { PackdocsError } from '../base/errors.js';
import { critiqueDeck, type Critique } from '../decks/critique.js';
import { Model } from '../decks/model.js';
import { loadPageReader } from '../decks/pages.js';
import { produceDeck } from '../decks/produce.js';
import { loadProducerSkill, type ProducerSkill } from '../decks/skill.js';
import { validateDeck, type Validation } from '../decks/validate.js';
import type { PackContext } from './context.js';
import { failingAs, PackError } from './errors.js';

interface GivenDeck {
  html?: string;
  artifact_key?: string;
  skill: string;
}

interface StoredDeck {
  artifact_key: string;
  slides: number;
}

function skillNamed(name: string, { config }: PackContext): ProducerSkill {
  try {
    return loadProducerSkill(config, name);
  } catch (error) {
    throw error instanceof PackdocsError ? new PackError('invalid_input', error.message) : error;
  }
}

function modelOf({ config, offline }: PackContext): Model | undefined {
  return config.decks.model && !offline ? new Model(config.decks.model) : undefined;
}

async function htmlOf({ html, artifact_key }: GivenDeck, { artifacts }: PackContext): Promise<string> {
  if ((html === undefined) === (artifact_key === undefined)) {
    throw new PackError('invalid_input', 'Give either "html" or "artifact_key".');
  }
  return html ?? (await artifacts.get(artifact_key!)).bytes.toString();
}

async function store(html: string, skill: ProducerSkill, { artifacts }: PackContext): Promise<StoredDeck> {
  const { artifact_key } = await artifacts.put({ bytes: Buffer.from(html), filename: 'deck.html', namespace: 'decks' });
  return { artifact_key, slides: validateDeck(html, skill.slides).slides };
}

export async function produce(input: { intent: string; skill: string }, context: PackContext): Promise<StoredDeck> {
  const { caller, signal } = context;
  const skill = skillNamed(input.skill, context);
  const readPage = await loadPageReader(context.config);
  const html = await failingAs('deck_failed', 'No deck was produced', () =>
    produceDeck(skill, { intent: input.intent, model: modelOf(context), caller, readPage, signal }),
  );
  return store(html, skill, context);
}

export async function critique(
  input: GivenDeck & { intent?: string },
  context: PackContext,
): Promise<StoredDeck & Omit<Critique, 'html'>> {
  const { config, signal } = context;
  const skill = skillNamed(input.skill, context);
  const given = await htmlOf(input, context);
  const { html, ...outcome } = await failingAs('deck_failed', 'The critique failed', () =>
    critiqueDeck(given, config, skill.critic, { intent: input.intent ?? 'None.', model: modelOf(context), signal }),
  );
  return { ...(await store(html, skill, context)), ...outcome };
}

export async function validate(input: GivenDeck, context: PackContext): Promise<Validation> {
  return validateDeck(
    await htmlOf(input, context),
    skillNamed(input.skill, context).slides,
    await loadPageReader(context.config),
  );
}

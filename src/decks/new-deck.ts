import { existsSync } from 'node:fs';
import { PackdocsError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import { relativePath } from '../base/paths.js';
import type { Config } from '../config/load.js';
import type { PackCaller } from '../pipelines/model.js';
import { critiqueDeck } from './critique.js';
import { deckPath, deliver, type Delivery } from './deliver.js';
import { DeckError } from './errors.js';
import { Model } from './model.js';
import { loadPageReader } from './pages.js';
import { produceDeck, PRODUCER_TURNS } from './produce.js';
import { loadProducerSkill, type ProducerSkill } from './skill.js';
import { validateDeck, type Validation } from './validate.js';

const SLUG = /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/;

export interface DeckRequest {
  config: Config;
  caller: PackCaller;
  name: string;
  intent: string;
  skill?: string;
  critique?: boolean;
  /** Asked only where a deck of that name exists. */
  mayReplace(path: string): Promise<boolean>;
  onProgress?: (message: string) => void;
}

/** Finds all that would stop the work, before anything is touched or any model is paid. */
async function preflight(request: DeckRequest): Promise<{ skill: ProducerSkill; model?: Model }> {
  const { config, name, intent } = request;
  const { root, docs, decks } = config;
  if (!SLUG.test(name)) {
    const rule = 'Use at most 64 lower-case letters, digits and single hyphens, as in "first-steps".';
    throw new PackdocsError(`The name ${JSON.stringify(name)} is not a valid slug. ${rule}`);
  }
  if (intent.trim() === '') throw new PackdocsError('The intent is empty. Say what the deck is about.');
  if (findFiles(root, docs).length === 0) throw new PackdocsError(`No docs match ${docs.join(', ')} in ${root}.`);
  const skill = loadProducerSkill(config, request.skill);
  const model = decks.model && new Model(decks.model, request.onProgress);
  const path = relativePath(root, deckPath(root, name));
  if (existsSync(deckPath(root, name)) && !(await request.mayReplace(path))) {
    throw new PackdocsError(`${path} already exists. Pass -y to replace it; the old deck is kept.`);
  }
  return { skill, model };
}

/** The steps, in their fixed order. A deck that fails validation is a result, delivered beside the old one. */
export async function newDeck(request: DeckRequest): Promise<Validation & Delivery> {
  const { config, caller, name, intent, critique, onProgress } = request;
  const { skill, model } = await preflight(request);
  const readPage = await loadPageReader(config);
  const warnings: string[] = [];

  onProgress?.(`Producing the deck with ${config.decks.model?.name ?? 'no model'}.`);
  const turns = critique ? PRODUCER_TURNS.withCritique : PRODUCER_TURNS.alone;
  let html = await produceDeck(skill, { intent, model, caller, readPage, turns });

  if (critique) {
    onProgress?.('Critiquing it.');
    const revised = await critiqueDeck(html, config, skill.critic, { intent, model }).catch((error: unknown) => {
      throw error instanceof PackdocsError ? new DeckError(error.message) : error;
    });
    html = revised.html;
    warnings.push(...revised.warnings);
  }

  const validation = validateDeck(html, skill.slides, readPage);
  const delivery = deliver(config.root, name, html, { isValid: validation.ok });
  return { ...validation, ...delivery, warnings: [...warnings, ...validation.warnings] };
}

import type { Command } from 'commander';
import { relativePath } from '../base/paths.js';
import { plural } from '../base/words.js';
import { printable } from '../report/terminal.js';
import { confirm } from './confirm.js';
import { notify, projectCommand, type ProjectOptions } from './options.js';

interface DeckOptions extends ProjectOptions {
  critique?: boolean;
  skill?: string;
  yes?: boolean;
}

async function makeDeck(
  name: string,
  intent: string,
  { critique, skill, yes, ...project }: DeckOptions,
): Promise<void> {
  const { inlineConfig, loadConfig, resolveRoot } = await import('../config/load.js');
  const { newDeck } = await import('../decks/new-deck.js');
  const { Registry } = await import('../registry/registry.js');
  const config = (await loadConfig(project)) ?? inlineConfig(resolveRoot(project.root));
  const deck = await newDeck({
    config,
    caller: new Registry(config, {}),
    name,
    intent,
    skill,
    critique,
    mayReplace: async (path) => yes ?? confirm(`${path} already exists. Replace it, and keep the old deck?`),
    onProgress: notify,
  });
  for (const warning of deck.warnings) notify(`warning: ${printable(warning)}`);
  for (const error of deck.errors) notify(`error: ${printable(error)}`);
  if (deck.previous) notify(`The old deck is kept as ${relativePath('.', deck.previous)}.`);
  notify(
    deck.ok ? `The deck has ${plural(deck.slides, 'slide')}.` : 'The deck is not valid. It is kept for inspection.',
  );
  console.log(relativePath('.', deck.path));
  if (!deck.ok) process.exitCode = 1;
}

export function addDeckCommand(program: Command): void {
  projectCommand(program.command('deck').description('make slide decks from the docs'), 'new <name> <intent>')
    .description('write output/decks/<name>/index.html from what the docs say about the intent')
    .option('--critique', 'have a critic repair the layout')
    .option('--skill <name>', 'the producer skill (default: deck-producer)')
    .option('-y, --yes', 'replace a deck of that name, keeping the old one as a numbered iteration')
    .action(async (name: string, intent: string, options: DeckOptions) => {
      const { DeckError } = await import('../decks/errors.js');
      try {
        await makeDeck(name, intent, options);
      } catch (error) {
        if (!(error instanceof DeckError)) throw error;
        notify(`packdocs: ${printable(error.message)}`);
        process.exitCode = 1;
      }
    });
}

import type { Command } from 'commander';
import type { Offer } from '../init/init.js';
import { printableLines } from '../report/terminal.js';
import { confirm, hasTerminal } from './confirm.js';
import { projectCommand, type ProjectOptions } from './options.js';

type InitFlags = ProjectOptions & Partial<Record<Offer | 'site' | 'yes', boolean>>;

const say = (text: string): void => console.log(printableLines(text).join('\n'));

async function accepts(flags: InitFlags, offer: Offer, question: string): Promise<boolean> {
  if (flags.yes || flags[offer]) return true;
  if (!hasTerminal()) say(`${question} Run "packdocs init --${offer}".`);
  return confirm(question);
}

export function addInitCommand(program: Command): void {
  projectCommand(program, 'init')
    .description('find the registry and the docs, and write a config')
    .option('--baseline', "also accept today's findings in a baseline")
    .option('--workflow', 'also add a GitHub workflow')
    .option('-y, --yes', 'the same as --baseline --workflow')
    .option('--site', 'also scaffold a Docusaurus site')
    .action(async (flags: InitFlags) => {
      const { init } = await import('../init/init.js');
      await init({ ...flags, say, accepts: (offer, question) => accepts(flags, offer, question) });
    });
}

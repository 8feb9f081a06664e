import type { Command } from 'commander';
import type { Offer } from '../init/init.js';
import { printable, printableLines } from '../report/terminal.js';
import { ask, confirm, hasTerminal } from './confirm.js';
import { projectCommand, type ProjectOptions } from './options.js';

type InitFlags = ProjectOptions & Partial<Record<Offer | 'site' | 'yes', boolean>> & { url?: string };

const say = (text: string): void => console.log(printableLines(text).join('\n'));

async function accepts(flags: InitFlags, offer: Offer, question: string): Promise<boolean> {
  // --yes only adds files, and never rewrites a page.
  if (flags[offer] || (flags.yes && offer !== 'regions')) return true;
  if (hasTerminal() && !flags.yes) return confirm(printable(question));
  say(`${question} Run "packdocs init --${offer}".`);
  return false;
}

export function addInitCommand(program: Command): void {
  projectCommand(program, 'init')
    .description('find the registry and the docs, and write a config')
    .option('--regions', 'also turn hand-written tables of tools into generated regions')
    .option('--baseline', "also accept today's findings in a baseline")
    .option('--workflow', 'also add a GitHub workflow')
    .option('-y, --yes', 'the same as --baseline --workflow')
    .option('--site', 'also scaffold a Docusaurus site')
    .option('--url <address>', 'where that site will be published')
    .action(async (flags: InitFlags) => {
      const { init } = await import('../init/init.js');
      await init({ ...flags, say, ask, accepts: (offer, question) => accepts(flags, offer, question) });
    });
}

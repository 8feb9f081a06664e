import type { Command } from 'commander';
import { openStore } from './cache.js';
import { projectCommand, type ProjectOptions } from './options.js';

export function addLspCommand(program: Command): void {
  projectCommand(program, 'lsp')
    .description('serve findings, fixes, hover and completion to an editor')
    .option('--stdio', 'changes nothing; some clients always pass it')
    .action(async (options: ProjectOptions) => {
      const { serveLanguage } = await import('../lsp/server.js');
      // Without a folder, a save still keeps what has not changed.
      serveLanguage(options, (root) => openStore({ ...options, root }) ?? new Map());
    });
}

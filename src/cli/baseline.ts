import type { Command } from 'commander';
import { plural } from '../base/words.js';
import { projectCommand, type ProjectOptions } from './options.js';
import { withProgress } from './progress.js';

export function addBaselineCommand(program: Command): void {
  projectCommand(program, 'baseline')
    .description("accept today's findings, so that only new drift fails")
    .option('--prune', 'only drop the entries that no longer match')
    .option('--live', 'also run the recipes, and accept what fails')
    .action(async (options: ProjectOptions & { prune?: boolean; live?: boolean }) => {
      const { BASELINE_FILE } = await import('../check/baseline-file.js');
      const { updateBaseline } = await import('../check/update-baseline.js');
      const { total, added, dropped } = await withProgress((progress) => updateBaseline({ ...options, ...progress }));
      console.log(`${BASELINE_FILE} now accepts ${plural(total, 'finding')}: ${added} added, ${dropped} dropped.`);
    });
}

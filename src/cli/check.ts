import { resolve } from 'node:path';
import type { Command } from 'commander';
import { formatOption, notify, projectCommand, type ProjectOptions } from './options.js';

export function addCheckCommand(program: Command): void {
  projectCommand(program, 'check [files...]')
    .description('check docs and recipes against the catalog')
    .addOption(formatOption(['text', 'json']))
    .option('--live', 'also run the recipes on the configured server')
    .action(async (files: string[], options: ProjectOptions & { live?: boolean }) => {
      const { check } = await import('../check/check.js');
      const only = files.length > 0 ? files.map((file) => resolve(file)) : undefined;
      const { config, catalog, recipes, ...report } = await check({ ...options, files: only, onProgress: notify });
      console.log(JSON.stringify(report, null, 2));
      process.exitCode = report.summary.errors > 0 ? 1 : 0;
    });
}

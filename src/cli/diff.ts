import type { Command } from 'commander';
import { formatOption, notify, projectCommand, type ProjectOptions } from './options.js';

const FORMATS = ['text', 'json', 'markdown'] as const;

export function addDiffCommand(program: Command): void {
  projectCommand(program, 'diff <base>')
    .description('list catalog changes since a git ref or snapshot, and the docs that each one breaks')
    .addOption(formatOption(FORMATS))
    .action(async (base: string, { format, ...project }: ProjectOptions & { format: (typeof FORMATS)[number] }) => {
      const { diff } = await import('../check/diff.js');
      const { formatDiffMarkdown, formatDiffText } = await import('../report/diff.js');
      const report = await diff(base, { ...project, onProgress: notify });
      if (format === 'json') console.log(JSON.stringify(report, null, 2));
      else console.log(format === 'markdown' ? formatDiffMarkdown(report) : formatDiffText(report));
    });
}

import type { Command } from 'commander';
import { plural } from '../base/words.js';
import type { DiffReport } from '../verdicts/report.js';
import { formatOption, notify, projectCommand, type ProjectOptions } from './options.js';
import { withProgress } from './progress.js';

const FORMATS = ['text', 'json', 'markdown', 'notes'] as const;

interface DiffFlags extends ProjectOptions {
  format: (typeof FORMATS)[number];
  failOnBreaking?: boolean;
}

async function render(report: DiffReport, format: DiffFlags['format']): Promise<string> {
  if (format === 'json') return JSON.stringify(report, null, 2);
  if (format === 'notes') {
    const { changes, noun, unresolved } = report;
    if (unresolved.length > 0)
      notify(`${plural(unresolved.length, 'registration')} could not be read, so the notes may be incomplete.`);
    return (await import('../report/changes.js')).formatNotes(changes, noun);
  }
  const { formatDiffMarkdown, formatDiffText } = await import('../report/diff.js');
  return format === 'markdown' ? formatDiffMarkdown(report) : formatDiffText(report);
}

export function addDiffCommand(program: Command): void {
  projectCommand(program, 'diff <base>')
    .description('list catalog changes since a git ref or snapshot, and the docs that each one breaks')
    .addOption(formatOption(FORMATS))
    .option('--fail-on-breaking', 'exit 1 where a change breaks callers')
    .action(async (base: string, { format, failOnBreaking, ...project }: DiffFlags) => {
      const { diff } = await import('../check/diff.js');
      const report = await withProgress((progress) => diff(base, { ...project, ...progress }));
      console.log(await render(report, format));
      if (failOnBreaking && report.changes.some(({ breaking }) => breaking)) process.exitCode = 1;
    });
}

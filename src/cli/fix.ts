import type { Command } from 'commander';
import { plural } from '../base/words.js';
import type { FileFix } from '../check/fix.js';
import { notify, projectCommand, type ProjectOptions } from './options.js';
import { withProgress } from './progress.js';

function tally(fixes: readonly FileFix[]): string {
  return `${plural(fixes.flatMap(({ applied }) => applied).length, 'finding')} in ${plural(fixes.length, 'file')}`;
}

async function printPatch(fixes: readonly FileFix[]): Promise<void> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
  for (const { original, edited } of fixes) {
    const [before, after] = [`a/${original.file}`, `b/${original.file}`];
    const bom = original.byteOrderMark;
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    process.stdout.write(
      createTwoFilesPatch(before, after, bom + original.text, bom + edited.text, undefined, undefined, options),
    );
  }
}

export function addFixCommand(program: Command): void {
  projectCommand(program, 'fix')
    .description('mend the findings that have one right answer')
    .option('--since <base>', 'also apply the renames since this git ref or snapshot')
    .option('--dry-run', 'print the diff and write nothing')
    .action(async ({ dryRun, ...options }: ProjectOptions & { dryRun?: boolean; since?: string }) => {
      const { openProject } = await import('../check/project.js');
      const { planFixes, writeFixes } = await import('../check/fix.js');
      const { formatText } = await import('../report/text.js');
      const { fixes, written, result } = await withProgress(async (progress) => {
        const project = await openProject({ ...options, ...progress });
        const fixes = await planFixes(project);
        return { fixes, ...(await writeFixes(project, dryRun ? [] : fixes)) };
      });
      if (dryRun) {
        await printPatch(fixes);
        notify(`Would fix ${tally(fixes)}.`);
      } else {
        console.log(`Fixed ${tally(written)}.\n\n${formatText(result, { root: result.config.root })}`);
      }
      process.exitCode = result.summary.errors > 0 ? 1 : 0;
    });
}

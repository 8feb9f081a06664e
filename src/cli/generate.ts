import { resolve } from 'node:path';
import type { Command } from 'commander';
import { plural } from '../base/words.js';
import type { FileChange } from '../check/generate.js';
import { printable } from '../report/terminal.js';
import { fileArguments } from './check.js';
import { notify, projectCommand, type ProjectOptions } from './options.js';
import { withProgress } from './progress.js';

interface GenerateFlags extends ProjectOptions {
  check?: boolean;
  out?: string;
}

function describeChange({ file, content }: FileChange, isDone: boolean): string {
  if (content === undefined) return isDone ? `Removed ${file}.` : `${file} is no longer needed.`;
  return isDone ? `Wrote ${file}.` : `${file} is out of date.`;
}

async function generate(files: string[], { check = false, out, ...options }: GenerateFlags): Promise<void> {
  const { openProject } = await import('../check/project.js');
  const { applyChanges, planPages, planRegions } = await import('../check/generate.js');
  const project = await withProgress((progress) =>
    openProject({ ...options, files: fileArguments(files), ...progress }),
  );
  const { changes, regions } = await planRegions(project);
  if (out !== undefined)
    changes.push(...(await planPages(project, resolve(out), project.config.servers && options.server)));
  if (!check) await applyChanges(project.config.root, changes);

  for (const change of changes) console.log(printable(describeChange(change, !check)));
  if (regions === 0 && out === undefined)
    console.log('No page has a region. Mark one with <!-- packdocs:tools --> and <!-- /packdocs -->.');
  else if (changes.length === 0) console.log('Nothing is out of date.');
  const { unresolved } = project.truth.catalog;
  if (unresolved.length > 0)
    notify(
      `${plural(unresolved.length, 'registration')} could not be read, so lists and counts may fall short. See "packdocs catalog".`,
    );
  process.exitCode = check && changes.length > 0 ? 1 : 0;
}

export function addGenerateCommand(program: Command): void {
  projectCommand(program, 'generate [files...]')
    .description('fill the marked regions of the docs from the catalog')
    .option('--check', 'write nothing, and exit 1 where something is out of date')
    .option('--out <dir>', 'also write a plain Markdown page for each pack, and an index')
    .action(generate);
}

import { appendFileSync, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { messageOf } from '../base/errors.js';
import { plural } from '../base/words.js';
import { Cache } from '../cache/cache.js';
import type { CheckResult } from '../check/check.js';
import { extractorOnThread } from '../extract/thread/start.js';
import { isFirstCheck, openStore } from './cache.js';
import { formatOption, notify, projectCommand, type ProjectOptions } from './options.js';
import { withProgress } from './progress.js';
import { tuneEngine } from './tune-engine.js';

const FORMATS = ['text', 'json', 'sarif', 'github', 'gitlab'] as const;

interface CheckFlags extends ProjectOptions {
  format: (typeof FORMATS)[number];
  live?: boolean;
  since?: string;
  verbose?: boolean;
  maxWarnings?: number;
}

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** A path means what it means in the shell. One that is not there is tried under the root. */
export function fileArguments(files: string[]): string[] {
  return files.map((file) => (existsSync(file) ? resolve(file) : file));
}

/** The annotations and the exit code are still of use without it. */
function appendJobSummary(file: string, text: string): void {
  try {
    appendFileSync(file, text);
  } catch (error) {
    notify(`The job summary cannot be written: ${messageOf(error)}.`);
  }
}

async function render(result: CheckResult, { format, verbose }: CheckFlags): Promise<string> {
  const { root } = result.config;
  if (format === 'text') return (await import('../report/text.js')).formatText(result, { root, verbose });
  if (format === 'json') return (await import('../report/json.js')).formatJson(result);
  const pathOf = (await import('../report/repository-path.js')).repositoryPaths(root);
  if (format === 'gitlab') return (await import('../report/gitlab.js')).formatCodeQuality(result, pathOf);
  if (format === 'sarif') {
    const { RULES } = await import('../rules/index.js');
    return (await import('../report/sarif.js')).formatSarif(result, RULES, pathOf);
  }
  const { formatAnnotations } = await import('../report/github.js');
  const { formatJobSummary } = await import('../report/job-summary.js');
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile) appendJobSummary(summaryFile, formatJobSummary(result, pathOf));
  return formatAnnotations(result, pathOf);
}

export function addCheckCommand(program: Command): void {
  projectCommand(program, 'check [files...]')
    .description('check docs and recipes against the catalog')
    .addOption(formatOption(FORMATS))
    .option('--live', 'also run the recipes on the configured server')
    .option('--since <ref>', 'also know the names that the catalog had at a git ref, or in a snapshot')
    .option('--verbose', 'list the unchecked claims, with their reasons')
    .option('--max-warnings <count>', 'fail on more warnings than this', parseCount)
    .action(async (files: string[], flags: CheckFlags) => {
      const { root, config, server, since, live, maxWarnings = Infinity } = flags;
      const cache = new Cache(openStore(flags));
      const isFirst = isFirstCheck(cache, flags);
      // The thread of a first check does this, once it has started.
      if (!isFirst) tuneEngine();
      const means = { cache, extractOnThread: extractorOnThread(isFirst) };
      const result = await withProgress(async (progress) => {
        const options = { root, config, server, since, live, files: fileArguments(files), ...progress };
        const { openProject } = await import('../check/project.js');
        // The rules load while the other thread reads the source.
        const [project, { checkProject }] = await Promise.all([
          openProject(options, means),
          import('../check/check.js'),
        ]);
        return checkProject(project);
      });
      console.log(await render(result, flags));
      cache.save();
      const { errors, warnings } = result.summary;
      if (warnings > maxWarnings) notify(`Found ${plural(warnings, 'warning')}; --max-warnings allows ${maxWarnings}.`);
      process.exitCode = errors > 0 || warnings > maxWarnings ? 1 : 0;
    });
}

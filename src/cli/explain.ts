import type { Command } from 'commander';
import { PackdocsError } from '../base/errors.js';
import { didYouMean } from '../base/nearest.js';
import { RULE_IDS } from '../verdicts/model.js';
import { fileArguments } from './check.js';
import { formatOption, projectCommand, type ProjectOptions } from './options.js';
import { withProgress } from './progress.js';

interface ExplainFlags extends ProjectOptions {
  format: 'text' | 'json';
  since?: string;
}

/** A place may be copied from a report, column and all. */
const PLACE = /^(.+?):(\d+)(?::\d+)?$/;

async function explainRule(id: string, { format }: ExplainFlags): Promise<string> {
  const rule = (await import('../rules/index.js')).RULES.find((other) => other.id === id);
  if (!rule) throw new PackdocsError(`"${id}" is neither a rule nor FILE:LINE.${didYouMean(id, RULE_IDS)}`);
  return format === 'json'
    ? JSON.stringify({ version: 1, ...rule }, null, 2)
    : (await import('../report/explanation.js')).formatRule(rule);
}

async function explainPlace(file: string, line: number, { format, ...options }: ExplainFlags): Promise<string> {
  const { explainLine } = await import('../check/explain.js');
  const explanation = await withProgress((progress) =>
    explainLine(fileArguments([file])[0]!, line, { ...options, ...progress }),
  );
  return format === 'json'
    ? JSON.stringify(explanation, null, 2)
    : (await import('../report/explanation.js')).formatExplanation(explanation);
}

export function addExplainCommand(program: Command): void {
  projectCommand(program, 'explain <target>')
    .description('show how each claim at FILE:LINE was judged, or print a rule')
    .addOption(formatOption(['text', 'json']))
    .option('--since <ref>', 'also know the names that the catalog had at this git ref or in this snapshot')
    .action(async (target: string, flags: ExplainFlags) => {
      const [, file, line] = PLACE.exec(target) ?? [];
      console.log(await (file ? explainPlace(file, Number(line), flags) : explainRule(target, flags)));
    });
}

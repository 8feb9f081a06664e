import { PackdocsError } from '../base/errors.js';
import { writeWholeFile } from '../base/write-file.js';
import type { BaselineEntry } from '../verdicts/report.js';
import { BASELINE_FILE, formatBaseline, readBaseline } from './baseline-file.js';
import { entriesFor, matchBaseline, mergeEntries } from './baseline.js';
import { judgeProject } from './judge-project.js';
import { openProject, type ProjectOptions } from './project.js';

export interface BaselineOptions extends ProjectOptions {
  /** Only drop the entries that no longer match, and accept nothing new. */
  prune?: boolean;
  live?: boolean;
}

/** Numbers of findings. */
export interface BaselineUpdate {
  total: number;
  added: number;
  dropped: number;
}

const occurrences = (entries: readonly BaselineEntry[]): number => entries.reduce((sum, { count }) => sum + count, 0);

export async function updateBaseline(options: BaselineOptions): Promise<BaselineUpdate> {
  const project = await openProject(options);
  const { config, scope } = project;
  const before = readBaseline(config.root);
  if (!before && options.prune) throw new PackdocsError(`There is no ${BASELINE_FILE} to prune in ${config.root}.`);

  const { accepted, fresh, unmatched } = matchBaseline((await judgeProject(project)).findings, before ?? []);
  const added = options.prune ? [] : fresh;
  const notLookedAt = unmatched.filter(({ rule, file }) => !scope.covers(rule, file));
  const entries = mergeEntries([...entriesFor([...accepted, ...added]), ...notLookedAt]);
  await writeWholeFile(config.root, BASELINE_FILE, formatBaseline(entries));
  return {
    total: occurrences(entries),
    added: added.length,
    dropped: occurrences(unmatched) - occurrences(notLookedAt),
  };
}

import { spawnSync } from 'node:child_process';

/** A Node process to time. */
export interface Job {
  args: readonly string[];
  cwd: string;
  env?: Record<string, string>;
  /** Runs before the clock starts, and gives more variables. */
  prepare?: () => Record<string, string>;
  /** The exit codes that mean that it did its work. Default: 0. */
  exitCodes?: number[];
}

export interface Measurement {
  seconds: number;
  output: string;
}

export function runOnce({ args, cwd, env, prepare, exitCodes = [0] }: Job): Measurement {
  const prepared = prepare?.();
  const start = performance.now();
  const run = spawnSync(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env, ...prepared },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (!exitCodes.includes(run.status ?? -1))
    throw new Error(`node ${args.slice(0, 3).join(' ')} exited with ${run.status}:\n${run.stderr.slice(-2000)}`);
  return { seconds, output: run.stdout + run.stderr };
}

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** The median seconds of each job. They take turns, so that a busy spell slows all. */
export function sideBySide<const Jobs extends readonly Job[]>(
  jobs: Jobs,
  rounds: number,
): { [Index in keyof Jobs]: number } {
  const turns = Array.from({ length: rounds }, () => jobs.map((job) => runOnce(job).seconds));
  return jobs.map((_, index) => median(turns.map((turn) => turn[index]!))) as { [Index in keyof Jobs]: number };
}

/** The peak resident memory of a job, its threads included. */
export function peakMegabytes(job: Job): number {
  const report = "process.on('exit', () => console.error(`\\npeak ${process.resourceUsage().maxRSS} KiB`))";
  const { output } = runOnce({
    ...job,
    args: ['--import', `data:text/javascript,${encodeURIComponent(report)}`, ...job.args],
  });
  return (Number(/^peak (\d+) KiB$/m.exec(output)?.[1]) * 1024) / 1e6;
}

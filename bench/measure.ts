import { spawnSync } from 'node:child_process';

/** A Node process to time. */
export interface Job {
  args: string[];
  cwd: string;
  env?: Record<string, string>;
  /** The exit codes that mean that it did its work. Default: 0. */
  exitCodes?: number[];
}

export interface Measurement {
  seconds: number;
  output: string;
}

export function runOnce({ args, cwd, env, exitCodes = [0] }: Job): Measurement {
  const start = performance.now();
  const run = spawnSync(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (!exitCodes.includes(run.status ?? -1))
    throw new Error(`node ${args.slice(0, 3).join(' ')} exited with ${run.status}:\n${run.stderr.slice(-2000)}`);
  return { seconds, output: run.stdout + run.stderr };
}

/** The median seconds of two jobs. They take turns, so that a busy spell slows both. */
export function sideBySide(first: Job, second: Job, rounds: number): [first: number, second: number] {
  const turns = Array.from({ length: rounds }, () => [runOnce(first).seconds, runOnce(second).seconds]);
  const median = (side: number): number => turns.map((turn) => turn[side]!).sort((a, b) => a - b)[rounds >> 1]!;
  return [median(0), median(1)];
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

import { Option, type Command } from 'commander';
import { printableLines } from '../report/terminal.js';

export interface ProjectOptions {
  root?: string;
  config?: string;
  server?: string;
  cache?: boolean;
}

/** A reader that has seen enough, such as `head`, closes the pipe. The work goes on, and its exit code stands. */
function outliveClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  }
}

/** Adds a command with the options that every command takes. */
export function projectCommand(parent: Command, usage: string): Command {
  return parent
    .command(usage)
    .option('--root <dir>', "the project's folder (default: the config file's folder, else the working folder)")
    .option('--config <file>', 'the config file')
    .option('--server <name>', 'only this one of several servers')
    .option('--no-cache', 'neither read nor write the cache')
    .hook('preAction', outliveClosedPipes);
}

/** The first format is the default. */
export function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'the output format').choices(formats).default(formats[0]);
}

/** Progress and diagnostics go to standard error, so that standard output holds only the result. */
export function notify(message: string): void {
  process.stderr.write(`${printableLines(message).join('\n')}\n`);
}

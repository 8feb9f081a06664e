import { createInterface } from 'node:readline/promises';

export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Asks at the terminal. Anything but a yes is a no, and so is having no terminal. */
export async function confirm(question: string): Promise<boolean> {
  if (!hasTerminal()) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // While it waits for an answer, readline takes Ctrl-C for itself.
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  try {
    return /^y(es)?$/i.test((await terminal.question(`${question} [y/N] `)).trim());
  } catch {
    return false;
  } finally {
    terminal.close();
  }
}

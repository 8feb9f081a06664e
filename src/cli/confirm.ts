export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Asks at the terminal. With no terminal, the answer is empty. */
export async function ask(question: string): Promise<string> {
  if (!hasTerminal()) return '';
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // While it waits for an answer, readline takes Ctrl-C for itself.
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  try {
    return (await terminal.question(`${question} `)).trim();
  } catch {
    return '';
  } finally {
    terminal.close();
  }
}

/** Anything but a yes is a no. */
export async function confirm(question: string): Promise<boolean> {
  return /^y(es)?$/i.test(await ask(`${question} [y/N]`));
}

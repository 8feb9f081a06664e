import { notify } from './options.js';

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

export interface Progress {
  /** Says what is being done now. */
  onStep(step: string): void;
  /** Writes a line that stays. */
  onProgress(message: string): void;
}

/** Where standard error is a terminal and the work takes more than a moment, one line there shows its current step. */
export async function withProgress<Result>(
  work: (progress: Progress) => Promise<Result>,
  terminal: Pick<NodeJS.WriteStream, 'isTTY' | 'write'> = process.stderr,
  quietMs = QUIET_MS,
): Promise<Result> {
  if (!terminal.isTTY) return work({ onStep() {}, onProgress: notify });
  let [current, isShown, nextDraw] = ['', false, performance.now() + quietMs];
  const draw = (): void => {
    if (performance.now() < nextDraw) return;
    terminal.write(`${CLEAR_LINE}${current}…`);
    [isShown, nextDraw] = [true, performance.now() + REDRAW_MS];
  };
  const clear = (): void => {
    if (isShown) terminal.write(CLEAR_LINE);
    isShown = false;
  };
  // Steps draw while this thread is busy, and the timer while it waits.
  const timer = setInterval(draw, REDRAW_MS);
  try {
    return await work({
      onStep(step) {
        current = step;
        draw();
      },
      onProgress(message) {
        clear();
        notify(message);
      },
    });
  } finally {
    clearInterval(timer);
    clear();
  }
}

import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../base/errors.js';
import { DeckError } from './errors.js';

export interface Delivery {
  path: string;
  /** Where the deck that it replaced is kept. */
  previous?: string;
}

/** A deck's name has no dot, so `<name>.1` and `<name>.failed` are never the folder of another deck. */
export function deckPath(root: string, name: string, suffix?: number | 'failed'): string {
  return join(root, 'output', 'decks', suffix === undefined ? name : `${name}.${suffix}`, 'index.html');
}

function nextIteration(decks: string, name: string): number {
  const suffixes = readdirSync(decks).flatMap((entry) => (entry.startsWith(`${name}.`) ? [entry.split('.')[1]] : []));
  return Math.max(0, ...suffixes.map(Number).filter(Number.isInteger)) + 1;
}

/** All is written in a scratch folder and then renamed, so the deck in place is whole at every moment. */
export function deliver(root: string, name: string, html: string, { isValid }: { isValid: boolean }): Delivery {
  const path = deckPath(root, name, isValid ? undefined : 'failed');
  const decks = dirname(dirname(path));
  let scratch: string | undefined;
  let previous: string | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    scratch = mkdtempSync(join(decks, '.scratch-'));
    writeFileSync(join(scratch, 'index.html'), html);
    if (isValid && existsSync(path)) {
      previous = deckPath(root, name, nextIteration(decks, name));
      cpSync(dirname(path), join(scratch, 'previous'), { recursive: true, dereference: true });
      renameSync(join(scratch, 'previous'), dirname(previous));
    }
    renameSync(join(scratch, 'index.html'), path);
    return { path, previous };
  } catch (error) {
    throw new DeckError(`The deck cannot be written: ${messageOf(error)}.`);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

// Work is counted where it is done: a step of evaluation, and each item that is copied, merged or compared.
import { LIMITS } from '../../base/limits.js';

/** What handling one item costs, in steps. */
export const COST = { copy: 1 / 32, merge: 1, character: 1 / 256 };

/** Past the budget, no more of a collection than this is looked at, so that no single step can run away. */
const MAX_ITEMS_UNPAID = 64;

export class Budget {
  #spent = 0;
  #limit: number;

  constructor(
    /** For one piece of work. */
    private readonly share: number = LIMITS.sourceSteps,
    private readonly total: number = LIMITS.sourceTotalSteps,
  ) {
    this.#limit = share;
  }

  /** With no budget left, calls give unknown and loops turn once, so that straight code still runs to its end. */
  get isExhausted(): boolean {
    return this.#spent >= this.#limit;
  }

  /** Whether all that one language may take is gone, and not only the share of one piece of work. */
  get isGone(): boolean {
    return this.#spent >= this.total;
  }

  spend(steps: number): void {
    this.#spent += steps;
  }

  /** Work that yields something may go on for longer. */
  extend(steps: number): void {
    this.#limit = Math.min(this.#limit + steps, this.total);
  }

  /** Gives the next piece of work a share of its own, so that one runaway does not starve the rest. */
  refuel(): void {
    this.#limit = Math.min(this.#spent + this.share, this.total);
  }
}

/** Values do not know their machine, and evaluation is synchronous, so they charge the budget that is in use. */
let active = new Budget();

export function chargeTo(budget: Budget): void {
  active = budget;
}

export const spend = (steps: number): void => active.spend(steps);

/** Pays for handling `count` items, and gives how many of them may be handled. */
export function afford(count: number, cost: number): number {
  const allowed = active.isExhausted ? Math.min(count, MAX_ITEMS_UNPAID) : count;
  active.spend(allowed * cost);
  return allowed;
}

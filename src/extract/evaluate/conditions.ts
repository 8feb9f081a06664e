import type { Exit } from '../languages/syntax.js';
import { COST, spend } from './budget.js';
import { either } from './options.js';
import { ABSENT, now, type Cell, type Value } from './values.js';

/** One call in progress. */
export interface Frame {
  born: number;
  /** When the present turn of the innermost loop began. */
  turnBorn: number;
  returns: Value[];
  /** The code is not in a loop and was given no data, so its conditions are about the server and not one pack. */
  isGeneral: boolean;
  /** It was run with no caller, in search of registrations, and nothing waits for its result. */
  isSearch?: boolean;
}

/** A condition, not known to hold, under which the present code runs. */
export interface Guard {
  parent?: Guard;
  since: number;
  frame: Frame;
  /** For the arm of a branch, or the rest of a loop's turn, while it runs: the earlier value of each cell that it wrote. */
  undo?: Map<Cell, Value>;
  /** For the code after a branch that may have left in this way. */
  exit?: Exit;
  /** The condition is that other code has failed. */
  isFailure?: boolean;
}

export const newFrame = (): Frame => ({ born: now(), turnBorn: now(), returns: [], isGeneral: true });

/** Runs every arm of an undecided branch, and leaves each variable as any arm may have left it. */
export class Conditions {
  guard?: Guard;
  frame = newFrame();

  /** All conditions that hold now, innermost first. */
  get guards(): Guard[] {
    const guards: Guard[] = [];
    for (let guard = this.guard; guard; guard = guard.parent) guards.push(guard);
    return guards;
  }

  /** Whether a change made now to something born then may not happen. */
  isUncertain(born: number): boolean {
    for (let guard = this.guard; guard; guard = guard.parent) if (born < guard.since) return true;
    return false;
  }

  write(cells: Map<string, Cell>, born: number, key: string, { value, at }: Cell): void {
    const cell = cells.get(key) ?? { value: ABSENT };
    cells.set(key, cell);
    cell.at = at ?? cell.at;
    this.#assign(cell, born, value);
  }

  /** Each arm gives how it ended, or nothing if it ran on. */
  branch(arms: (() => Exit | undefined)[]): Exit | undefined {
    const outer = this.guard;
    spend(arms.length);
    const runs = arms.map((arm) => this.#runArm(arm));
    const ranOn = runs.filter(({ exit }) => exit !== 'throw');
    for (const cell of new Set(ranOn.flatMap(({ written }) => [...written.keys()]))) {
      spend(ranOn.length * COST.merge);
      const value = either(ranOn.map(({ written }) => written.get(cell) ?? cell.value));
      this.#assign(cell, this.#births.get(cell) ?? 0, value);
    }
    this.guard = outer;
    const exits = runs.map(({ exit }) => exit);
    if (exits.every(Boolean))
      return (['continue', 'break', 'return', 'throw'] as const).find((exit) => exits.includes(exit));
    for (const exit of [...exits, ...runs.flatMap(({ doubts }) => doubts)]) this.mayHaveLeft(exit);
    return undefined;
  }

  /** The value of whichever arm is taken. */
  choose(arms: (() => Value)[]): Value {
    const values: Value[] = [];
    this.branch(arms.map((arm) => () => void values.push(arm())));
    return either(values);
  }

  /** Puts what follows under a condition. A throw does not: code that fails to start registers nothing at all. */
  mayHaveLeft(exit: Exit | undefined): void {
    if (!exit || exit === 'throw' || (this.guard?.exit === exit && this.guard.frame === this.frame)) return;
    const { frame } = this;
    const reach = exit === 'return' ? { since: frame.born } : { since: frame.turnBorn, undo: new Map<Cell, Value>() };
    this.guard = { parent: this.guard, ...reach, frame, exit };
  }

  /** Goes back to an earlier guard, and gives the ways in which the code may have left since. */
  unwind(to: Guard | undefined): Exit[] {
    const exits: Exit[] = [];
    for (let guard = this.guard; guard && guard !== to; guard = guard.parent) {
      if (!guard.exit) continue;
      exits.push(guard.exit);
      this.#settle(guard);
    }
    this.guard = to;
    return exits;
  }

  /** Runs code as if at another point of the program. */
  within<T>(guard: Guard | undefined, frame: Frame, run: () => T): T {
    const saved = [this.guard, this.frame] as const;
    [this.guard, this.frame] = [guard, frame];
    const result = run();
    [this.guard, this.frame] = saved;
    return result;
  }

  readonly #births = new WeakMap<Cell, number>();

  #assign(cell: Cell, born: number, value: Value): void {
    let guard = this.guard;
    while (guard && born >= guard.since) guard = guard.parent;
    if (guard?.undo && !guard.undo.has(cell)) {
      guard.undo.set(cell, cell.value);
      this.#births.set(cell, born);
    }
    cell.value = guard?.exit && !guard.undo ? either([cell.value, value]) : value;
  }

  /** The rest of a turn sees what it wrote itself. After it, each cell may also be as it was. */
  #settle(guard: Guard): void {
    const { undo = [] } = guard;
    guard.undo = undefined;
    this.guard = guard.parent;
    for (const [cell, earlier] of undo) {
      const written = cell.value;
      cell.value = earlier;
      this.#assign(cell, this.#births.get(cell) ?? 0, either([earlier, written]));
    }
  }

  #runArm(arm: () => Exit | undefined): { exit?: Exit; doubts: Exit[]; written: Map<Cell, Value> } {
    const [outer, undo] = [this.guard, new Map<Cell, Value>()];
    this.guard = { parent: outer, since: now(), frame: this.frame, undo };
    const exit = arm();
    const doubts = this.unwind(outer);
    const written = new Map(Array.from(undo.keys(), (cell) => [cell, cell.value]));
    for (const [cell, earlier] of undo) cell.value = earlier;
    return { exit, doubts, written };
  }
}

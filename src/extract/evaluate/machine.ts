import { appendTo } from '../../base/group-by.js';
import { LIMITS } from '../../base/limits.js';
import type { TextFile } from '../../base/text-file.js';
import type { FunctionSyntax, Place } from '../languages/syntax.js';
import { Budget, chargeTo } from './budget.js';
import { Conditions, newFrame, type Guard } from './conditions.js';
import { isData } from './postponing.js';
import type { Scope } from './scope.js';
import { isForcingWithin, lazy, type Known, type Lazy, type Struct, type Unknown, type Value } from './values.js';

export interface Call {
  callee: Known;
  /** The name of the function or method. */
  name: string;
  /** The name that the call uses for it. */
  writtenName: string;
  receiver?: Value;
  args: Value[];
  named?: Struct;
  /** Nothing uses its result. */
  isForEffect?: boolean;
  scope: Scope;
  at: Place;
}

/** How the dialects see what the code does. */
export interface Observer {
  /** Calls with such a name are made at once, though their result may never be needed. */
  watches(name: string): boolean;
  /** Whether this stretch of code looks as if it registers something. */
  mayRegister(at: Place): boolean;
  /** May give the result, in place of the evaluator. */
  called(call: Call): Value | undefined;
  created(value: Struct, scope: Scope): void;
  /** The fields behind a value of a library, such as a schema's `shape`; else the value itself. */
  spread(value: Value): Value;
  /** The object that a library's call gives, where that is known; else the call itself. */
  open(call: Unknown): Known;
}

/** Code that has been declared, and can be run though no call to it was seen. */
export interface EntryPoint {
  name?: string;
  at: Place;
  hasRun(): boolean;
  /** Whether running it again, from another caller, would show nothing new. */
  isSpent?(): boolean;
  run(): void;
}

/** The usual names of a function that serves one call of a tool. */
export const HANDLER_NAME = /^(execute|invoke|handler?|call_?tool|run_tool)$/i;

/** Evaluation nests through syntax and through calls; this keeps both together well within the stack. */
const MAX_NESTING = 2 * LIMITS.sourceDepth;

const STEPS_FOR_A_TOOL = 2000;

/** The state of one evaluation, and its budgets. */
export class Machine {
  readonly conditions = new Conditions();
  readonly entryPoints = new Map<TextFile, EntryPoint[]>();
  /** Calls that were put off, by the name of what they call. */
  readonly postponed = new Map<string, Lazy[]>();
  /** The functions and classes that have been called. */
  readonly started = new Set<object>();
  /** The functions that have been given data, which another caller may give otherwise. */
  readonly givenData = new Set<object>();
  readonly methodsCalled = new WeakMap<Value, Set<object>>();
  readonly stack: { syntax: FunctionSyntax; guard?: Guard }[] = [];
  /** For each loop over a table that may still grow: runs the turns for what has been added since. */
  readonly lateTurns = new Map<object, () => void>();
  /** Code that was not run for want of budget. */
  readonly cutShort = new Set<Place>();
  readonly #rewarded = new Set<Place>();
  #nesting = 0;
  readonly #budget: Budget;

  constructor(
    readonly observer: Observer,
    budget = new Budget(),
  ) {
    this.#budget = budget;
    this.refuel();
  }

  get isExhausted(): boolean {
    return this.#budget.isExhausted;
  }

  spend(steps: number): void {
    this.#budget.spend(steps);
  }

  /** Pays for a tool that is named at this place, once, so that a server of a thousand tools is no runaway. */
  reward(at: Place): void {
    if (!this.#rewarded.has(at)) this.#budget.extend(STEPS_FOR_A_TOOL);
    this.#rewarded.add(at);
  }

  /** Starts a new piece of work, unless one is under way. */
  refuel(): void {
    chargeTo(this.#budget);
    if (this.stack.length === 0) this.#budget.refuel();
  }

  /**
   * Whether the code at this place may be run. A refusal leaves a trace where a registration may be lost by it: the
   * explorer runs the code later, but not with these arguments, and not at all once the whole budget is gone.
   */
  canAfford(at: Place, { args, named }: Pick<Call, 'args' | 'named'>): boolean {
    if (!this.isExhausted) return true;
    const losesData = (named !== undefined || args.some(isData)) && this.observer.mayRegister(at);
    if (this.#budget.isGone ? this.cutShort.size === 0 : losesData) this.cutShort.add(at);
    return false;
  }

  /** Takes one step into nested work, or gives `tooDeep`. */
  step<T>(tooDeep: T, run: () => T): T {
    if (this.#nesting >= MAX_NESTING) return tooDeep;
    this.#budget.spend(1);
    this.#nesting += 1;
    const result = run();
    this.#nesting -= 1;
    return result;
  }

  /** Binds work to the conditions that hold now, whenever it is done. */
  bound<T>(run: () => T): () => T {
    const { guard, frame } = this.conditions;
    return () => {
      if (!isForcingWithin()) this.refuel();
      return this.conditions.within(guard, frame, run);
    };
  }

  later(compute: () => Value): Lazy {
    return lazy(this.bound(compute));
  }

  /** Runs what belongs to no caller, such as the top level of a module. */
  detached<T>(run: () => T): T {
    return this.conditions.within(undefined, newFrame(), run);
  }

  offer(entry: EntryPoint): void {
    appendTo(this.entryPoints, entry.at.source, { ...entry, run: this.bound(entry.run) });
  }
}

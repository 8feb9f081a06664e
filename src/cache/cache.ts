import { digestOf } from '../base/digest.js';
import { askAgain, observing, type Observations } from '../base/observe.js';

/** Where ledgers outlast a run. A `Map` is one. */
export interface Store {
  get(key: string): Stored | undefined;
  set(key: string, stored: Stored): void;
}

export interface Stored {
  seen: Observations;
  entries: Map<string, { stamp: string; value: unknown }>;
}

/** The results of one kind of work under one config, with all that the work has observed. One change there voids them all. */
export class Ledger {
  isChanged = false;
  readonly #shared = new Map<string, unknown>();

  constructor(
    readonly stored: Stored,
    private readonly isKept: boolean,
  ) {}

  /** The stamp stands for the entry's own input, such as the text of a page. */
  recall<Value>(name: string, stamp = ''): Value | undefined {
    const entry = this.stored.entries.get(name);
    return entry?.stamp === stamp ? (entry.value as Value) : undefined;
  }

  /** The value is plain data. */
  keep(name: string, value: unknown, stamp = ''): void {
    this.stored.entries.set(name, { stamp, value });
    this.isChanged = true;
  }

  observe<Result>(work: () => Result): Result {
    return this.isKept ? observing(this.stored.seen, work) : work();
  }

  /** Costly set-up that the entries share. It stays in memory. */
  readonly once = <Value>(name: string, make: () => Value): Value => {
    if (!this.#shared.has(name)) this.#shared.set(name, make());
    return this.#shared.get(name) as Value;
  };
}

/** What one run knows already. It looks at the disk once, so a run that follows a change there needs a new one. */
export class Cache {
  readonly #ledgers = new Map<string, Ledger>();
  readonly #answers: Observations = new Map();

  constructor(private readonly store?: Store) {}

  /** `basis` is all that the work is given, as JSON. */
  ledger(...basis: unknown[]): Ledger {
    const key = digestOf(basis);
    if (!this.#ledgers.has(key)) {
      const stored = this.store?.get(key);
      const start = stored && this.#stillHolds(stored.seen) ? stored : { seen: new Map(), entries: new Map() };
      this.#ledgers.set(key, new Ledger(start, this.store !== undefined));
    }
    return this.#ledgers.get(key)!;
  }

  save(): void {
    for (const [key, ledger] of this.#ledgers) {
      if (ledger.isChanged) this.store?.set(key, ledger.stored);
      ledger.isChanged = false;
    }
  }

  #stillHolds(seen: Observations): boolean {
    for (const [question, answer] of seen) {
      if (!this.#answers.has(question)) this.#answers.set(question, askAgain(question));
      if (this.#answers.get(question) !== answer) return false;
    }
    return true;
  }
}

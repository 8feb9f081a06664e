// Pages are judged one at a time, and what one must know of the others goes through here.

/** The facts on one topic, from all pages. */
export interface Pooled extends Iterable<string> {
  has(fact: string): boolean;
}

/**
 * Adds a page's own facts on a topic, and gives those of all pages. A page that was told something which turns out not to
 * hold is judged again. That ends, with one result, as long as a topic's facts do not depend on the topic itself.
 */
export type Pool = (topic: string, own?: Iterable<string>) => Pooled;

/** What a page told the pool, and what it was told. */
export interface Exchange {
  told: [topic: string, facts: string[]][];
  /** By topic: whether each fact was there. */
  asked: Map<string, Map<string, boolean>>;
  /** By topic, where it read all the facts. */
  listed: Map<string, string>;
}

export class Facts {
  readonly #byTopic = new Map<string, Set<string>>();

  constructor(exchanges: Iterable<Exchange>) {
    for (const { told } of exchanges) for (const [topic, facts] of told) this.#add(topic, facts);
  }

  /** A pool for one page, and the record of its use. */
  open(): { pool: Pool; exchange: Exchange } {
    const exchange: Exchange = { told: [], asked: new Map(), listed: new Map() };
    const pool: Pool = (topic, own = []) => {
      const facts = [...new Set(own)];
      if (facts.length > 0) exchange.told.push([topic, facts]);
      this.#add(topic, facts);
      return {
        has: (fact) => {
          const isThere = this.#on(topic).has(fact);
          const asked = exchange.asked.get(topic) ?? new Map<string, boolean>();
          if (!asked.has(fact)) exchange.asked.set(topic, asked.set(fact, isThere));
          return isThere;
        },
        [Symbol.iterator]: () => {
          const all = this.#sorted(topic);
          if (!exchange.listed.has(topic)) exchange.listed.set(topic, JSON.stringify(all));
          return all.values();
        },
      };
    };
    return { pool, exchange };
  }

  /** Whether a page would be told the same now. */
  bearOut({ asked, listed }: Exchange): boolean {
    for (const [topic, answers] of asked)
      for (const [fact, wasThere] of answers) if (this.#on(topic).has(fact) !== wasThere) return false;
    for (const [topic, all] of listed) if (JSON.stringify(this.#sorted(topic)) !== all) return false;
    return true;
  }

  #on(topic: string): Set<string> {
    if (!this.#byTopic.has(topic)) this.#byTopic.set(topic, new Set());
    return this.#byTopic.get(topic)!;
  }

  #sorted(topic: string): string[] {
    return [...this.#on(topic)].sort();
  }

  #add(topic: string, facts: readonly string[]): void {
    for (const fact of facts) this.#on(topic).add(fact);
  }
}

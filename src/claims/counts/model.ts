import type { Token } from '../document/passage.js';

/** The docs give a number of packs, tools, pipelines or a configured thing. */
export interface CountClaim {
  kind: 'count';
  /** The number alone. */
  token: Token;
  value: number;
  thing: string;
  /**
   * `total`: the words say that it is all of them. `bare`: they do not say. `subset`: they restrict it.
   * `group`: it counts the list that it heads. `doubtful`: it may be said of another product, or of only one kind.
   */
  scope: 'total' | 'bare' | 'subset' | 'group' | 'doubtful';
  /** The words that restrict the noun: the "kiln" of "two kiln packs". */
  qualifiers: string[];
  /** Its sentence states a condition, under which fewer may be registered. */
  isConditional: boolean;
  /** How many tools are listed under it. */
  listed?: number;
  isQuoted: boolean;
}

import type { Token } from '../document/passage.js';
import type { Surroundings } from '../language/sentences.js';

/** The docs give a number of packs, tools, pipelines or a configured thing. */
export interface CountClaim {
  kind: 'count';
  /** The number alone. */
  token: Token;
  value: number;
  thing: string;
  /** `label`: "Tools (12)", a badge or a row. `group`: the title of a list that is only a part of the page's. */
  form: 'sentence' | 'label' | 'group';
  /** The rest of its sentence, on each side of the number and its noun. */
  words: Surroundings;
  /** The words that restrict the noun, in lower case: the "kiln" of "two kiln packs". */
  qualifiers: string[];
  /** The words of the project's own name, in lower case. */
  ownWords: ReadonlySet<string>;
  /** How many tools are listed under it. */
  listed?: number;
}

/** A count, with the number that it was held against. */
export interface HeldCount extends CountClaim {
  total: number;
  /** That number is not the catalog's, but that of a part which the count names. */
  isOfPart: boolean;
}

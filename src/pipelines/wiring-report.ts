import type { Place } from './model.js';

export interface WiringProblem extends Place {
  /** The pack concerned; empty where there is none. */
  subject: string;
  message: string;
}

export interface Wiring {
  errors: WiringProblem[];
  /** Optional outputs that feed required inputs. Only a recipe reports them. */
  warnings: WiringProblem[];
  /** What no schema speaks of. */
  unchecked: WiringProblem[];
  /** How many names, fields and references were held against a schema and agreed. */
  verified: number;
}

export function emptyWiring(): Wiring {
  return { errors: [], warnings: [], unchecked: [], verified: 0 };
}

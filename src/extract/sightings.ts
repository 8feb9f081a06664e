import type { Definition } from './dialects/dialect.js';
import type { Guard } from './evaluate/conditions.js';
import type { Machine } from './evaluate/machine.js';
import { isCertain, optionsOf } from './evaluate/options.js';
import type { Scope } from './evaluate/scope.js';
import { force, isNothing, type Known, type Struct, type Value } from './evaluate/values.js';
import type { FunctionSyntax, Place } from './languages/syntax.js';

/**
 * - `registered`: given to a server's own method.
 * - `handed`: declared, and then passed to something that sounds like a registry.
 * - `declared`: made with a type or function that is only for packs.
 * - `guessed`: an object with the keys of a tool, which counts only where the registration cannot be followed.
 */
type Role = 'registered' | 'handed' | 'declared' | 'guessed';

export interface Sighting {
  role: Role;
  definition: Definition;
  /** The call or literal. */
  site: Place;
  guards: Guard[];
  /** A condition stands right around it, in the same function. */
  isGuardedDirectly: boolean;
  /** The outermost function that was running. */
  origin?: string;
  /** It stands in a function that was run with no caller. */
  hasNoCaller: boolean;
}

export const isRegistration = ({ role }: Sighting): boolean => role === 'registered' || role === 'handed';

/** A registration whose argument is not known at all. */
interface Opaque {
  site: Place;
  /** If set, it counts only where this same registry is seen to take packs. */
  registry?: Known;
  /** If set, it counts only where this function of the project is seen to take packs, and not a server, say. */
  through?: FunctionSyntax;
}

/** All that the dialects have seen, in order. */
export class Sightings {
  readonly all: Sighting[] = [];
  readonly opaque: Opaque[] = [];
  /** The calls that make a tool of each route of a web API. */
  readonly generators: Place[] = [];
  /** The project's functions that have been handed a pack. */
  readonly intakes = new Set<FunctionSyntax>();
  /** The functions that serve every `tools/call`. */
  readonly dispatchers: Value[] = [];
  readonly pipelines: { object: Struct; scope: Scope; at: Place; site: Place }[] = [];
  /** Servers whose tools another server offers under a prefix. */
  readonly mounts = new Map<Known, { prefix: string; parent?: Known }>();
  /** Work to do once all other code has run. */
  readonly afterwards: (() => void)[] = [];
  readonly #declarations = new Map<Struct, Definition>();

  constructor(private readonly machine: () => Machine) {}

  add(role: Role, definition: Definition, site: Place, isSure = true): void {
    const { conditions, stack } = this.machine();
    const { guards, frame } = conditions;
    const isGuardedDirectly = !isSure || guards.some((guard) => guard.frame === frame && !guard.exit);
    const [origin, hasNoCaller] = [stack[0]?.syntax.name, Boolean(frame.isSearch)];
    this.all.push({ role, definition, site, guards, isGuardedDirectly, origin, hasNoCaller });
    if (role === 'declared' && definition.object) this.#declarations.set(definition.object, definition);
  }

  addOpaque(site: Place, registry?: Known, through?: FunctionSyntax): void {
    this.opaque.push({ site, registry, through });
  }

  declarationOf(object: Struct): Definition | undefined {
    return this.#declarations.get(object);
  }

  /** Registers each object that these values may be. */
  registerEach(values: Value[], site: Place, define: (object: Struct) => Definition): void {
    for (const value of values) {
      const options = optionsOf(value).filter((option) => !isNothing(option));
      const isSure = options.length === 1 && isCertain([force(value)]);
      for (const option of options) {
        if (option.kind === 'struct') this.add('registered', define(option), site, isSure);
        else this.addOpaque(site);
      }
    }
  }
}

import { groupBy } from '../../base/group-by.js';
import type { SourceLocation } from '../../catalog/model.js';
import { keyOf, type Flag, type Gap, type Prompt, type Resource, type Setting } from '../../catalog/surface.js';
import type { Surface, SurfaceItem, SurfaceKind, Variable } from '../../catalog/surface.js';
import { resolve } from '../evaluate/options.js';
import type { Value } from '../evaluate/values.js';
import type { LanguageName, Place } from '../languages/syntax.js';
import type { Code, Naming } from './code.js';
import { placeOf, type Site } from './sites.js';

/** One way to declare prompts, resources, variables or flags. */
export interface SurfaceDialect {
  languages: LanguageName[];
  read(code: Code, found: Found): void;
}

type Where = Site | Place;
type Details<T> = Omit<T, 'source'>;

export const RUN_TIME_NAME = 'the name is built at run time';

/** A value as a user would type it. An empty one is how code says that there is none. */
export function defaultOf(value: Value | undefined): string | undefined {
  const known = resolve(value);
  return known.kind === 'constant' && known.value != null && known.value !== '' ? String(known.value) : undefined;
}

function locate(where: Where): SourceLocation {
  const { source, start } = 'node' in where ? placeOf(where) : where;
  return { file: source.file, line: source.lineAt(start) };
}

function item<T extends SurfaceItem>(details: Details<T>, where: Where): T {
  const given = Object.entries(details).filter(
    ([key, value]) => value !== undefined && (value?.length !== 0 || key === 'default'),
  );
  return { ...Object.fromEntries(given), source: locate(where) } as T;
}

/** One entry for each name, with all that any place says. Where places differ on the default, or it is empty, there is none. */
function merged<T extends Setting>(items: T[]): T[] {
  return Array.from(groupBy(items, keyOf).values(), (same) => {
    const stating = same.filter((setting) => setting.default !== undefined);
    const all: T = Object.assign({}, same[0], ...same.toReversed(), stating[0]);
    if (all.default === '' || stating.some((setting) => setting.default !== all.default)) delete all.default;
    return all;
  });
}

/** What the dialects have found. */
export class Found {
  readonly flags: Flag[] = [];
  readonly #prompts: Prompt[] = [];
  readonly #resources: Resource[] = [];
  readonly #env: Variable[] = [];
  readonly #gaps = new Map<string, Gap>();

  prompt(details: Details<Prompt>, where: Where): void {
    this.#prompts.push(item(details, where));
  }

  resource(details: Details<Resource>, where: Where): void {
    this.#resources.push(item(details, where));
  }

  variable(details: Details<Variable>, where: Where): void {
    this.#env.push(item(details, where));
  }

  /** A variable by its name, or by the start of its name, or else a gap. */
  namedVariable({ name, start, view }: Naming, details: Partial<Variable> = {}): void {
    if (name) this.variable({ name, ...details }, view.origin);
    else if (start) this.variable({ name: start, isPrefix: true }, view.site);
    else this.gap('env', view.site, RUN_TIME_NAME);
  }

  /** The first of the spellings with two dashes is its name. */
  flag(spellings: string[], details: Omit<Details<Flag>, 'name'>, where: Where): void {
    const name = spellings.find((spelling) => spelling.startsWith('--')) ?? spellings[0];
    if (!name) return this.gap('flags', where, RUN_TIME_NAME);
    this.flags.push(item({ name, aliases: spellings.filter((other) => other !== name), ...details }, where));
    if (details.env)
      this.variable({ name: details.env, description: details.description, default: details.default }, where);
  }

  gap(kind: SurfaceKind, where: Where, reason: string): void {
    const { file, line } = locate(where);
    this.#gaps.set(`${kind} ${file}:${line}`, { kind, file, line, reason });
  }

  hasGap(kind: SurfaceKind): boolean {
    return [...this.#gaps.values()].some((gap) => gap.kind === kind);
  }

  get surface(): Omit<Surface, 'launch'> {
    const aliasesOf = (name: string): string[] => [
      ...new Set(this.flags.flatMap((flag) => (flag.name === name && flag.aliases) || [])),
    ];
    const flags = merged(this.flags).map((flag) => (flag.aliases ? { ...flag, aliases: aliasesOf(flag.name) } : flag));
    // A flag that is declared twice belongs to two commands, and the one's default is not the other's.
    const lacksDefault = new Set(this.flags.flatMap((flag) => (flag.default === undefined ? flag.name : [])));
    for (const flag of flags) if (lacksDefault.has(flag.name)) delete flag.default;
    return {
      prompts: merged(this.#prompts),
      resources: merged(this.#resources),
      env: merged(this.#env),
      flags,
      gaps: [...this.#gaps.values()],
    };
  }
}

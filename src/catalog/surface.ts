// All that a server offers or takes besides its tools.
import type { JsonSchema, SourceLocation } from './model.js';

export interface SurfaceItem {
  name: string;
  description?: string;
  /** `null` for an item that a server listed. */
  source: SourceLocation | null;
  /** Set where a project has several servers. */
  server?: string;
}

export interface Prompt extends SurfaceItem {
  /** Its arguments, in the form of a tool's inputs. `null` is unknown, which is not the same as empty. */
  input: JsonSchema | null;
}

export interface Resource extends SurfaceItem {
  /** An address, or an RFC 6570 template such as `kiln://shelves/{shelf}`. */
  uri: string;
  mimeType?: string;
}

/** What a variable and a flag have in common. */
export interface Setting extends SurfaceItem {
  /** As a user would type it. Absent where there is none, or it is not known. */
  default?: string;
  /** Set only where the source declares it so. */
  required?: true;
}

export interface Variable extends Setting {
  /** The name is only the start: the server reads variables that go on from it, and builds the rest at run time. */
  isPrefix?: true;
  /** The server reads it in any letter case. */
  anyCase?: true;
}

/** Its name and aliases have their dashes: `--port`, `-p`. */
export interface Flag extends Setting {
  aliases?: string[];
  /** Absent where it is not known. */
  takesValue?: boolean;
  /** The variable that sets it too. */
  env?: string;
  /** Other spellings that its parser takes: one dash or two, camel case, `--no-` before it, or any start of it. */
  accepts?: ('any-dashes' | 'camel-case' | 'negation' | 'abbreviation')[];
}

export interface Program {
  name: string;
  /** A file from the project's root, a Python `module:function`, or the folder of a Go command. */
  entry: string;
}

/** A package by which the server is installed and started. */
export interface Launch {
  registry: 'npm' | 'pypi' | 'go' | 'cargo' | 'nuget' | 'maven';
  /** The package's name, or a Go module's path. */
  name: string;
  version?: string;
  programs: Program[];
  /** The subcommands of its programs, at any depth, where it declares some. */
  commands?: string[];
  /** Its manifest forbids publishing it, so it starts only from a clone. */
  private?: true;
  /** The manifest. */
  source: SourceLocation;
  server?: string;
}

export const SURFACE_KINDS = ['prompts', 'resources', 'env', 'flags'] as const;
export type SurfaceKind = (typeof SURFACE_KINDS)[number];

/** What one item of each list is called. */
export const NOUNS = { prompts: 'prompt', resources: 'resource', env: 'variable', flags: 'flag' } as const;

/** A place that adds to a list in a way that cannot be followed. A name that the list lacks is then unchecked. */
export interface Gap extends SourceLocation {
  kind: SurfaceKind;
  reason: string;
  server?: string;
}

/** In each list, `null` is unknown, which is not the same as empty. */
export interface Surface {
  prompts: Prompt[] | null;
  resources: Resource[] | null;
  env: Variable[] | null;
  flags: Flag[] | null;
  /** The packages that hold the server's source, nearest first. */
  launch: Launch[] | null;
  gaps: Gap[];
}

export const isTemplate = ({ uri }: Resource): boolean => uri.includes('{');

/** What tells an item from the others of its kind: a resource's address, or else the name. */
export const keyOf = (item: SurfaceItem | Resource): string => ('uri' in item ? item.uri : item.name);

/** Whether a name that the list lacks is certain not to exist. */
export function knowsAll(surface: Partial<Surface>, kind: SurfaceKind): boolean {
  return Boolean(surface[kind]) && !surface.gaps?.some((gap) => gap.kind === kind);
}

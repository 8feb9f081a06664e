import type { Json, JsonObject } from '../base/json.js';
import type { Surface } from './surface.js';

export const CATALOG_VERSION = 1;

/** The keywords that packdocs reads. Others are kept as they come. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean | JsonSchema;
  items?: JsonSchema;
  enum?: Json[];
  const?: Json;
  default?: Json;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  $ref?: string;
  /** Known only in part: a field that is absent here is unchecked, not drift. */
  'x-incomplete'?: boolean;
  [keyword: string]: unknown;
}

export interface SourceLocation {
  file: string;
  line: number;
}

export type Side = 'input' | 'output';

export interface Annotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

export interface Pack {
  name: string;
  /** `pack` where the registry calls it one, otherwise `tool`. */
  kind: 'pack' | 'tool';
  description: string;
  /** Every registration of it stands under a condition. */
  conditional: boolean;
  /** `null` is unknown, which is not the same as empty. */
  input: JsonSchema | null;
  output: JsonSchema | null;
  /** `null` for a pack that a server listed. */
  source: SourceLocation | null;
  annotations?: Annotations;
  /** The error codes that it declares. */
  errors?: string[];
  /** Where each top-level field is declared. */
  fieldSources?: Partial<Record<Side, Record<string, SourceLocation>>>;
  /** Each form of a name that conditions register in more than one. `input` and `output` then hold the fields of all. */
  forms?: Form[];
  /** Set where a project has several servers. */
  server?: string;
}

export type Form = Pick<Pack, 'description' | 'input' | 'output' | 'source'>;

export interface Step {
  id: string;
  pack: string;
  /** May hold `${{ }}` references. `null` where the source builds it at run time. */
  input: JsonObject | null;
  /** A subset that the output must match. */
  expect?: Json;
  /** The error code that the step must fail with. */
  expectError?: string;
}

export interface Pipeline {
  id: string;
  name?: string;
  description?: string;
  steps: Step[];
  source?: SourceLocation;
  server?: string;
}

/** A registration that could not be read. */
export interface Unresolved extends SourceLocation {
  reason: string;
  server?: string;
}

/** A list of the surface that is absent is unknown. */
export interface Catalog extends Partial<Surface> {
  version: typeof CATALOG_VERSION;
  packs: Pack[];
  pipelines: Pipeline[];
  unresolved: Unresolved[];
  /** Set for a `tools/list` result, which says nothing about pipelines. */
  pipelinesUnknown?: true;
}

/** The field names that a pack's own handler touches, whatever its schemas declare. */
export interface HandlerFields {
  reads: ReadonlySet<string>;
  writes: ReadonlySet<string>;
  /** The handler passes on a value that it did not build, so any output field may be real. */
  openOutput: boolean;
}

/** What docs are held against. */
export interface GroundTruth {
  catalog: Catalog;
  /** Reads the handler on the first call. Undefined where there is no source, or the handler was not found. */
  handlerFields(pack: string): HandlerFields | undefined | Promise<HandlerFields | undefined>;
}

/** Reads the source files, which are relative to the root. Those `named` one by one are read though they look like tests. */
export type Extractor = (root: string, files: readonly string[], named?: readonly string[]) => Promise<GroundTruth>;

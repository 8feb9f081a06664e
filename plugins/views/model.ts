// What the build hands to each page. Both the build and the browser read this file, which holds only types.
import type { Json, JsonObject } from '../../src/base/json.js';
import type { FieldView, SchemaView } from '../../src/generate/fields.js';
import type { StepRun } from '../../src/pipelines/model.js';
import type { RecipeProof } from '../../src/recipes/model.js';
import type { Summary, Tally } from '../../src/verdicts/report.js';

export type Section = 'servers' | 'packs' | 'pipelines' | 'prompts' | 'resources' | 'install' | 'cookbook' | 'health';
export type AgentFile = 'llms' | 'catalog' | 'recipes';
export type ProofStatus = RecipeProof['status'];

/** Text, which is a link where there is a page for it. */
export interface PageLink {
  label: string;
  to?: string;
}

export interface SectionLink {
  id: Section;
  title: string;
  to: string;
  count?: number;
}

/** One server at one version, or the overview of a version's servers. */
export interface EditionData {
  server?: string;
  /** Undefined for today's. */
  version?: string;
  /** What its registry calls the things that it offers. */
  noun: 'pack' | 'tool';
  fingerprint: string;
  sections: SectionLink[];
}

/** Sent with every page of the site, so it holds nothing that grows with the catalog. */
export interface SiteData extends EditionData {
  editions: EditionData[];
  files: Record<AgentFile, string>;
  /** Under the dev server, why the pages may not show the project as it stands. */
  stale?: string;
  /** An ISO date. */
  date: string;
  summary: Summary;
  ranLive: number;
}

export type { FieldView, SchemaView };

export interface Neighbours {
  links: PageLink[];
  total: number;
}

export interface PackRow extends PageLink {
  summary: string;
  traits: string[];
}

export interface PackIndexView {
  /** In words, such as `12 packs and 2 tools`. */
  total: string;
  groups: { name: string; packs: PackRow[] }[];
}

export interface PackView {
  name: string;
  kind: string;
  summary: string;
  description: string;
  traits: string[];
  effects: string[];
  input: SchemaView;
  output: SchemaView;
  /** The inputs of each form, where conditions register it in several. */
  forms: { input: SchemaView; source?: PageLink }[];
  errors: string[];
  source?: PageLink;
  recipes: PageLink[];
  pipelines: PageLink[];
  neighbours: Neighbours;
}

/** A row of the diagram. */
export type FlowRow =
  | { kind: 'inputs' }
  | { kind: 'step'; number: number; id: string; pack: PageLink }
  | { kind: 'gives'; field: string }
  | { kind: 'takes'; field: string; from: string };

export interface FlowView {
  rows: FlowRow[];
  /** From one row to a later one, by index. Wires that overlap have different lanes. */
  wires: { from: number; to: number; lane: number }[];
}

export interface StepView {
  id: string;
  pack: PageLink;
  /** What a caller must send by hand, so with the session that a runner would pass on. */
  input: JsonObject | null;
  expectations: Json[];
  expectError?: string;
  /** `error` is what the server sent, and `fault` why the step failed where that is not the server's word. */
  run?: { status: StepRun['status']; input?: string; output?: string; error?: string; fault?: string };
}

export interface PipelineIndexView {
  pipelines: (PageLink & { summary: string; chain: string[] })[];
}

export interface PipelineView {
  id: string;
  name?: string;
  summary: string;
  description: string;
  flow: FlowView;
  steps: StepView[];
  source?: PageLink;
  recipes: PageLink[];
  neighbours: Neighbours;
}

export interface ItemView {
  name: string;
  description: string;
  source?: PageLink;
}

export interface PromptsView {
  prompts: (ItemView & { input: SchemaView })[];
  /** Why there may be more. */
  remark?: string;
}

export interface ResourcesView {
  resources: (ItemView & { uri: string; traits: string[] })[];
  remark?: string;
}

export interface ClientView {
  client: string;
  /** The file that takes the code. */
  place: string;
  code: string;
}

export interface InstallView {
  clients: ClientView[];
  /** What a reader must fill in. */
  blanks: string[];
  env?: SchemaView;
  flags?: SchemaView;
}

export interface HealthEntry {
  place: PageLink;
  rule: string;
  token?: string;
  text: string;
}

export interface HealthView {
  rules: (Tally & { rule: string })[];
  recipes: (PageLink & { status: ProofStatus; reason?: string })[];
  /** The first of each. The summary has the totals. */
  findings: HealthEntry[];
  unchecked: HealthEntry[];
}

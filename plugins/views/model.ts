// What the build hands to each page. Both the build and the browser read this file, which holds only types.
import type { Json, JsonObject } from '../../src/base/json.js';
import type { JsonSchema, Step } from '../../src/catalog/model.js';
import type { FieldView, SchemaView } from '../../src/generate/fields.js';
import type { StepRun } from '../../src/pipelines/model.js';
import type { RecipeProof } from '../../src/recipes/model.js';
import type { Summary, Tally } from '../../src/verdicts/report.js';

export type Section = 'packs' | 'pipelines' | 'cookbook' | 'health';
export type AgentFile = 'llms' | 'catalog' | 'recipes';
export type ProofStatus = RecipeProof['status'];

/** Text, which is a link where there is a page for it. */
export interface PageLink {
  label: string;
  to?: string;
}

/** Sent with every page of the site, so it holds nothing that grows with the catalog. */
export interface SiteData {
  sections: { id: Section; to: string; count?: number }[];
  files: Record<AgentFile, string>;
  fingerprint: string;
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
  run?: Pick<StepRun, 'status' | 'error'> & { input?: string; output?: string };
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

export interface RecipeCard {
  title: string;
  to: string;
  description: string;
  tags: string[];
  /** The pack of each step. */
  chain: string[];
  status: ProofStatus;
}

export interface GalleryView {
  recipes: RecipeCard[];
}

export type ProseTag =
  | 'p'
  | 'h3'
  | 'h4'
  | 'ul'
  | 'ol'
  | 'li'
  | 'blockquote'
  | 'hr'
  | 'br'
  | 'em'
  | 'strong'
  | 'del'
  | 'code'
  | 'pre'
  | 'a'
  | 'table'
  | 'thead'
  | 'tbody'
  | 'tr'
  | 'th'
  | 'td';

/** Markdown from a stranger, reduced to text and a closed set of elements. */
export type Prose = string | { tag: ProseTag; children: Prose[]; href?: string; language?: string; start?: number };

export interface InputView {
  name: string;
  description: string;
  type: string;
  /** The JSON types that it allows; none means any. */
  types: string[];
  choices?: Json[];
  value?: Json;
  /** As a stored pipeline declares it. */
  schema: JsonSchema;
}

export interface RecipeView {
  title: string;
  description: string;
  tags: string[];
  status: ProofStatus;
  reason?: string;
  prompt?: string;
  inputs: InputView[];
  steps: StepView[];
  /** The steps as a stored pipeline holds them. */
  definition: { name: string; steps: Step[] };
  pipeline?: PageLink;
  flow: FlowView;
  advice: Prose[];
  /** Where packs answer over plain HTTP and, if it is known, the command that serves them there. */
  rest?: { url: string; command?: string };
  /** The path to the output within each of the server's results. */
  envelope: string[];
  source: PageLink;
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

// What the build hands to the cookbook's pages. Like model.ts, it holds only types.
import type { Json } from '../../src/base/json.js';
import type { JsonSchema, Step } from '../../src/catalog/model.js';
import type { FieldView, FlowView, PageLink, ProofStatus, StepView } from './model.js';

export interface RecipeCard {
  title: string;
  to: string;
  description: string;
  tags: string[];
  /** The pack of each step. */
  chain: string[];
  status: ProofStatus;
  /** The stems of the rest of its page, each once, for the search. */
  words: string;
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
  | 'sup'
  | 'code'
  | 'pre'
  | 'a'
  | 'table'
  | 'thead'
  | 'tbody'
  | 'tr'
  | 'th'
  | 'td';

export interface ProseElement {
  tag: ProseTag;
  children: Prose[];
  id?: string;
  href?: string;
  language?: string;
  start?: number;
  /** Set on an item of a task list. */
  checked?: boolean;
}

/** Markdown from a stranger, reduced to text and a closed set of elements. */
export type Prose = string | ProseElement;

export interface InputView {
  name: string;
  description: string;
  type: string;
  /** The JSON types that it allows; none means any. */
  types: string[];
  choices?: Json[];
  value?: Json;
  /** Its own limits, and those of each field that takes it whole. */
  limits: JsonSchema[];
  facts: FieldView['facts'];
  /** As a stored pipeline declares it. */
  schema: JsonSchema;
}

/** A text of the server's config, in pieces. */
export type Setting = (string | { variable: string; fallback?: string } | { scratch: true })[];

export type ServerView =
  | { command: Setting[]; env: Record<string, Setting>; folder?: string }
  | { url: Setting; headers: Record<string, Setting>; isSse: boolean };

/** What the ways to run a recipe need, besides its steps. Each is absent where it would not work. */
export interface RunnersView {
  /** The arguments of `packdocs recipe run`. */
  command?: string[];
  server?: ServerView;
  /** Where packs answer over plain HTTP and, if it is known, the command that serves them there. */
  rest?: { url: string; command?: string };
  /** The steps as a stored pipeline holds them. */
  pipeline?: { name: string; steps: Step[] };
  /** The path to the output within each of the server's results, and the fields beside it that are kept. */
  envelope?: { path: string[]; kept: string[] };
  /** The references that go on into a text that holds JSON, as they are written. */
  intoText: string[];
}

export interface RecipeView {
  title: string;
  description: string;
  tags: string[];
  status: ProofStatus;
  reason?: string;
  /** The day of the recording that was replayed. */
  recordedOn?: string;
  prompt?: string;
  inputs: InputView[];
  files: Record<string, string>;
  setup: StepView[];
  steps: StepView[];
  runners: RunnersView;
  pipeline?: PageLink;
  flow: FlowView;
  advice: Prose[];
  source: PageLink;
}

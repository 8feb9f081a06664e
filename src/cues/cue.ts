import type { Catalog } from '../catalog/model.js';
import type { Token } from '../claims/document/passage.js';
import type { NameIndex } from '../claims/names/name-index.js';
import type { Finding, Signal } from '../verdicts/model.js';
import type { Site } from './site.js';

/** What a cue may ask about the project. */
export interface Knowledge {
  /** Both are absent for a claim that needs no catalog. */
  catalog?: Catalog;
  names?: NameIndex;
  siteOf(token: Token): Site;
  /** A file of the project's code that uses the word, as anything but a word of a sentence. */
  fileUsing(word: string): string | undefined;
  /** A file of the code that gives the word as a tool's name would be given, or answers a call by it. */
  fileDefining(word: string): string | undefined;
  /** The names of the skills and agents that some page defines. */
  skills: { has(name: string): boolean };
  /** What the rules propose for this page. */
  proposed: readonly Finding[];
  /** The names that the docs use as those of tools beyond doubt, and that the catalog lacks. */
  deadNames: Iterable<string> & { has(name: string): boolean };
}

/** A claim that does not match, with the finding that its rule proposes. */
export interface Mismatch<Claim = { kind: string }> {
  claim: Claim;
  finding: Finding;
  site: Site;
  known: Knowledge;
}

/** A README, or files by name. It is checked against the example catalog, and must hold a mismatch. */
export type CueExample = string | Record<string, string>;

/** One small named thing with one meaning. Its examples are its tests. */
export interface Cue<Claim = { kind: string }> extends Omit<Signal, 'cue'> {
  id: string;
  /** A text is a more exact reason. */
  fires(mismatch: Mismatch<Claim>): boolean | string | undefined;
  examples: { fires: CueExample[]; silent: CueExample[] };
}

export const fenced = (language: string, ...lines: string[]): string =>
  ['```' + language, ...lines, '```\n'].join('\n');

import type { Side } from './model.js';

export type ChangeKind =
  | 'added'
  | 'removed'
  | 'renamed'
  | 'retyped'
  | 'newly-required'
  | 'newly-optional'
  | 'values-changed'
  | 'default-changed'
  | 'steps-changed';

export interface Change {
  kind: ChangeKind;
  target: 'pack' | 'pipeline' | Side | 'prompt' | 'resource' | 'variable' | 'flag' | 'package' | 'program';
  /** What changed, or holds the field that changed, under its newest name. */
  subject: string;
  /** The field's path under its newest name, as in `glaze.hue` or `trays[].size`. */
  field?: string;
  /** The name, type, values, default or steps, before and after. */
  from?: string;
  to?: string;
  /** A caller that worked before may now fail. */
  breaking: boolean;
}

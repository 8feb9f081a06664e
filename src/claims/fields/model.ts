import type { Json } from '../../base/json.js';
import type { Side } from '../../catalog/model.js';
import type { Token } from '../document/passage.js';
import type { Subject } from '../names/subjects.js';

/** What the docs say of one field. Each part is absent where they say nothing. */
export interface FieldMention {
  token: Token;
  /** From the list's own level down to the field: `['glaze', 'hue']`. A number stands for an item of a list. */
  path: (string | number)[];
  isCode?: boolean;
  type?: { token: Token; types: string[]; itemTypes?: string[] };
  required?: boolean;
  default?: Token;
  /** The values that it may take. Unless they are announced as such, they may be mere samples. */
  choices?: { tokens: Token[]; areAnnounced: boolean };
  /** Its value in an example. An object or a list stands here empty, with its parts under `nested`. */
  example?: { token: Token; value: Json };
  nested?: FieldMention[];
  /** `nested` is all of an example object, so a required field must be in it. */
  isWhole?: boolean;
}

/** The docs give some fields of a pack or a pipeline. Every written form comes down to this. */
export interface FieldsClaim {
  kind: 'fields';
  subject: Subject;
  side: Side;
  fields: FieldMention[];
  /** An example has each field at its own level; a description may flatten nested ones. */
  form: 'description' | 'example';
  /** Which fields must be in it. For an example, `required` makes it a whole call. */
  covers: 'all' | 'required' | 'optional' | 'some';
  /** Where to report a field that is left out. */
  anchor: Token;
  /** Lists with the same owner complete one another, as "Required" and "Optional" do. */
  owner?: object;
  /** Only nearness ties the fields to the subject. */
  isGuess: boolean;
}

/** By default a description of some of the fields, of which there is at least one. */
export function fieldsClaim(
  subject: Subject,
  side: Side,
  fields: FieldMention[],
  {
    form = 'description',
    covers = 'some',
    anchor = fields[0]!.token,
    owner,
    isGuess = false,
  }: Partial<FieldsClaim> = {},
): FieldsClaim {
  return { kind: 'fields', subject, side, fields, form, covers, anchor, owner, isGuess };
}

/** What a whole list covers, by whether its label says "required", "optional" or neither. */
export function coverOf(required: boolean | undefined): FieldsClaim['covers'] {
  if (required === undefined) return 'all';
  return required ? 'required' : 'optional';
}

import type { SourceLocation } from '../../catalog/model.js';
import { own } from '../../base/json.js';
import { perObject } from '../../base/remember.js';
import type { FieldMention, FieldsClaim } from '../../claims/fields/model.js';
import { hasField } from '../../claims/names/subjects.js';
import type { Config } from '../../config/load.js';
import { formatPath, type PathKey } from '../../pipelines/grammar.js';
import { Shape } from '../../pipelines/shape.js';
import type { Evidence } from '../rule.js';
import { placeOf } from './verdicts.js';

/** A field in the docs, paired with its place in the schema. */
export interface HeldField {
  claim: FieldsClaim;
  field: FieldMention;
  /** From the top of the schema to the field, or to the first key that is not there. */
  path: PathKey[];
  /** What holds it. */
  parent: Shape;
  /** Undefined where the field is known not to exist, and `Shape.UNKNOWN` where the schema does not say. */
  shape?: Shape;
}

type Place = Pick<HeldField, 'path' | 'parent' | 'shape'>;

/** Docs may write the envelope before a field: `output.size`. */
const ENVELOPES = new Set<PathKey>(['input', 'inputs', 'output', 'result', 'params', 'args', 'arguments']);
/** An end for the search in schemas that refer to themselves. */
const MOST_NESTED = 1000;

const itemsOrSelf = (shape: Shape): Shape =>
  shape.types.includes('array') && shape.fields.length === 0 ? (shape.child(0) ?? shape) : shape;

/** The nested fields of a schema by name, the shallowest first. */
function nestedPlacesOf(root: Shape): Map<string, Place> {
  const places = new Map<string, Place>();
  const holders = [{ path: [] as PathKey[], parent: root }];
  for (const { path, parent } of holders) {
    for (const { name } of parent.fields) {
      const place = { path: [...path, name], parent, shape: parent.child(name)! };
      if (!places.has(name)) places.set(name, place);
      if (holders.length < MOST_NESTED) holders.push({ path: place.path, parent: itemsOrSelf(place.shape) });
    }
  }
  return places;
}

const nestedPlaces = perObject(nestedPlacesOf);

/** A description may list the keys of a nested object as if they were fields of the pack. */
const findFlattened = (root: Shape, name: string): Place | undefined => nestedPlaces(root).get(name);

/** A schema whose only field is a free object wraps the real fields, and says nothing of them. */
function wrapsFreeObject(root: Shape): boolean {
  const [only, ...others] = root.fields;
  const inner =
    only && others.length === 0 && ENVELOPES.has(only.name) ? itemsOrSelf(root.child(only.name)!) : undefined;
  return inner !== undefined && inner.fields.length === 0;
}

function descend(from: Place, keys: readonly PathKey[], isExample: boolean): Place {
  let place = from;
  for (let index = 0; index < keys.length && place.shape; index += 1) {
    const key = keys[index]!;
    const parent = typeof key === 'string' && !isExample ? itemsOrSelf(place.shape) : place.shape;
    // A field's own name may hold dots.
    const dotted = index < keys.length - 1 ? keys.slice(index).join('.') : undefined;
    if (dotted && hasField(parent, dotted))
      return { path: [...place.path, dotted], parent, shape: parent.child(dotted) };
    // Inside a value of the wrong type there is nothing more to find.
    const isMisfit = !parent.allows(typeof key === 'number' ? 'array' : 'object');
    place = { path: [...place.path, key], parent, shape: isMisfit ? Shape.UNKNOWN : parent.child(key) };
  }
  return place;
}

function placeAtTop({ subject, side, form }: FieldsClaim, { path }: FieldMention, ambient: readonly string[]): Place {
  const root = subject[side];
  const isWrapped = path.length > 1 && ENVELOPES.has(path[0]!) && !hasField(root, String(path[0]));
  const keys = isWrapped ? path.slice(1) : path;
  const name = String(keys[0]);
  const place = descend({ path: [], parent: root, shape: root }, keys, form === 'example');
  if (hasField(root, String(place.path[0]))) return place;
  if (ambient.includes(name)) return { ...place, shape: new Shape({}) };
  if (form === 'example')
    return side === 'output' && wrapsFreeObject(root) ? { ...place, shape: Shape.UNKNOWN } : place;
  const flattened = findFlattened(root, name);
  if (flattened) return descend(flattened, keys.slice(1), false);
  return wrapsFreeObject(root) ? { ...place, shape: Shape.UNKNOWN } : place;
}

/** A page may be judged twice. */
const holdClaim = perObject((claim: FieldsClaim, config: Config): HeldField[] => {
  const ambient = claim.side === 'input' ? config.ambient.inputs : config.ambient.outputs;
  const hold = (field: FieldMention, { path, parent, shape }: Place): HeldField => ({
    claim,
    field,
    path,
    parent,
    shape,
  });
  const held = claim.fields.map((field) => hold(field, placeAtTop(claim, field, ambient)));
  for (const outer of held) {
    if (!outer.shape || outer.shape === Shape.UNKNOWN) continue;
    for (const field of outer.field.nested ?? []) {
      const isExample = outer.field.example !== undefined;
      const place = descend(outer, field.path, isExample);
      // Bullets under a field may be its siblings that are only indented, or name it again as `glaze.hue`.
      const fromTop = place.shape || isExample ? undefined : placeAtTop(claim, field, ambient);
      held.push(hold(field, fromTop?.shape ? fromTop : place));
    }
  }
  return held;
});

/** Every field that the docs name, nested ones too, once. All the field rules start from here. */
export const heldFields = perObject((evidence: Evidence): HeldField[] => {
  const byPlace = new Map<string, HeldField>();
  for (const claim of evidence.claims('fields')) {
    for (const held of holdClaim(claim, evidence.config)) {
      const place = placeOf(held.field.token);
      if (!byPlace.has(place)) byPlace.set(place, held);
    }
  }
  return [...byPlace.values()];
});

/** The fields that a schema declares, for the rules that compare what the docs say of them. */
export function declaredFields(evidence: Evidence): (HeldField & { shape: Shape })[] {
  return heldFields(evidence).filter((held): held is HeldField & { shape: Shape } => held.shape !== undefined);
}

/** How a message begins: `Input "heat" of kiln.fire`. */
export function titleOf({ claim, path }: Pick<HeldField, 'claim' | 'path'>): string {
  return `${claim.side === 'input' ? 'Input' : 'Output'} "${formatPath(path)}" of ${claim.subject.name}`;
}

/** What the findings on one field have in common. */
export function aboutField({ claim, path }: Pick<HeldField, 'claim' | 'path'>): {
  claim: FieldsClaim;
  subject: string;
  definedAt?: SourceLocation;
} {
  const { subject, side } = claim;
  const definedAt = own(subject.fieldSources?.[side], String(path[0])) ?? subject.source;
  return { claim, subject: subject.name, definedAt };
}

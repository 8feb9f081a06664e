import type { Json } from '../../base/json.js';
import type { Range } from '../document/passage.js';

/** A value as docs write one: JSON, or near it. Its range indexes the passage that holds it. */
export type Value = ObjectValue | ListValue | Literal | Words;

export interface ObjectValue extends Range {
  type: 'object';
  members: Member[];
  /** It holds an ellipsis, is cut off, or has a part that could not be read. */
  isPartial: boolean;
  /** In a call, the arguments that have no name. */
  positionals: number;
}

export interface ListValue extends Range {
  type: 'list';
  items: Value[];
  isPartial: boolean;
}

export interface Literal extends Range {
  type: 'literal';
  value: Exclude<Json, object>;
}

/** Anything else: a type, a variable or a placeholder. */
export interface Words extends Range {
  type: 'words';
}

/** Its range is that of its key. */
export interface Member extends Range {
  name: string;
  /** Marked with `?`. */
  isOptional: boolean;
  /** Joined to a neighbour by `OR` or a bar. */
  isAlternative: boolean;
  /** What follows `:`, or the braces just after the key. */
  value?: Value;
  /** What follows `=`. */
  assigned?: Value;
}

/** The first of the keys that the object has. */
export function memberOf(object: ObjectValue, keys: readonly string[]): Member | undefined {
  for (const key of keys) {
    const member = object.members.find(({ name }) => name === key);
    if (member) return member;
  }
  return undefined;
}

/** Its value, after a colon or, in a call with named arguments, after an equals sign. */
export function valueOf(object: ObjectValue, keys: readonly string[]): Value | undefined {
  const member = memberOf(object, keys);
  return member?.assigned ?? member?.value;
}

export function objectAt(object: ObjectValue, keys: readonly string[]): ObjectValue | undefined {
  const value = valueOf(object, keys);
  return value?.type === 'object' ? value : undefined;
}

/** Every object in a value, outer ones first. */
export function objectsIn(value: Value): ObjectValue[] {
  const values = [value];
  const add = (child: Value | undefined): unknown =>
    (child?.type === 'list' || child?.type === 'object') && values.push(child);
  for (const next of values) {
    if (next.type === 'list') next.items.forEach(add);
    else if (next.type === 'object') next.members.forEach((member) => add(member.assigned ?? member.value));
  }
  return values.filter((found) => found.type === 'object');
}

import { optionsOf, resolve, textOf } from '../../evaluate/options.js';
import { isNothing, type Known, type Unknown, type Value } from '../../evaluate/values.js';

/** The calls that say something about a tool, outermost first: `add_tool(Tool.from_function(fn, name=…))` has two. */
export type Layers = Pick<Unknown, 'args' | 'named'>[];

export function option(layers: Layers, key: string): Value | undefined {
  return layers.map(({ named }) => named?.fields.get(key)?.value).find((value) => value && !isNothing(resolve(value)));
}

/** An argument that may be given by its name or by its position. */
export const argument = (call: Layers[number], position: number, key: string): Value | undefined =>
  option([call], key) ?? call.args?.filter((value) => !isNothing(resolve(value)))[position];

export function isName(value: Value): boolean {
  const known = resolve(value);
  return known.kind === 'unknown' ? Boolean(known.sketch) : textOf(known) !== undefined;
}

/** A text, or the one that it has where no setting replaces it. */
export const usualText = (value: Value | undefined): string | undefined =>
  value &&
  optionsOf(value)
    .map(textOf)
    .find((text) => text !== undefined);

/** The server that a method belongs to. */
export function serverOf(method: Known): Known | undefined {
  const owner = method.kind === 'unknown' ? method.of : undefined;
  return owner?.kind === 'unknown' && /^(super|local_provider)$/.test(owner.name ?? '') ? owner.of : owner;
}

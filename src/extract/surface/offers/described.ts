// A prompt or a resource that is written as an object, whatever its language and however it spells its keys.
import { capitalized } from '../../../base/words.js';
import type { JsonSchema } from '../../../catalog/model.js';
import { isCertain, itemsOf, presentOptions, proseOf, resolve, textOf, truthOf } from '../../evaluate/options.js';
import { isNothing, type Value } from '../../evaluate/values.js';
import { defined, Reading, type Property } from '../../schemas/reading.js';
import { RUN_TIME_NAME, type Found } from '../found.js';
import type { Site } from '../sites.js';
import { fieldOf } from '../view.js';

export type OfferKind = 'prompts' | 'resources';

const part = (object: Value | undefined, ...keys: string[]): Value | undefined =>
  fieldOf(object, ...keys.flatMap((key) => [key, capitalized(key)]));

/** The text itself, or the one that a library wraps: `new ResourceTemplate(text, …)`, `AnyUrl(text)`. */
export function addressIn(value: Value | undefined): string | undefined {
  const known = resolve(value);
  const isWrapper = known.kind === 'unknown' && /Template$|Url$|^MustNew$/.test(known.name ?? '');
  return textOf(isWrapper ? known.args?.[0] : known);
}

export const keyIn = (kind: OfferKind, object: Value): string | undefined =>
  kind === 'prompts'
    ? textOf(part(object, 'name'))
    : addressIn(part(object, 'uri', 'URI', 'uriTemplate', 'URITemplate', 'uri_template'));

export function argumentOf(name: string, description: string | undefined, isRequired: boolean): Property {
  return { name, schema: defined({ type: 'string', description }), isRequired };
}

export const inputOf = (properties: Property[], isOpen: boolean): JsonSchema =>
  new Reading('input', 4).object(properties, isOpen);

function listedArguments(listed: Value | undefined): JsonSchema {
  const items = !listed || isNothing(resolve(listed)) ? [] : itemsOf(listed);
  const properties = items.flatMap((item) => {
    const [name, required] = [textOf(part(item, 'name')), part(item, 'required')];
    return name ? [argumentOf(name, proseOf(part(item, 'description')), Boolean(required && truthOf(required)))] : [];
  });
  return inputOf(properties, properties.length < items.length || !isCertain(items));
}

export function addObject(kind: OfferKind, value: Value, site: Site, found: Found): void {
  for (const object of presentOptions(value)) {
    const key = keyIn(kind, object);
    const description = proseOf(part(object, 'description'));
    const written = resolve(part(object, 'name'));
    const where = (object.kind === 'struct' && object.at) || (written.kind === 'constant' && written.at) || site;
    if (!key) found.gap(kind, site, RUN_TIME_NAME);
    else if (kind === 'prompts')
      found.prompt({ name: key, description, input: listedArguments(part(object, 'arguments')) }, where);
    else {
      const mimeType = textOf(part(object, 'mimeType', 'MIMEType', 'mime_type'));
      found.resource({ name: textOf(written) ?? key, uri: key, description, mimeType }, where);
    }
  }
}

// The types of Java and Kotlin as Spring AI and Quarkus describe them, by Jackson's and Swagger's annotations.
import type { JsonSchema } from '../../catalog/model.js';
import type { Attributes } from '../attributes/attributes.js';
import { proseOf, resolve } from '../evaluate/options.js';
import { nameOfType, type Class } from '../evaluate/values.js';
import type { Reading } from './reading.js';
import { declaredSchema, type Serializer } from './typed.js';

export const descriptionOf = (attributes: Attributes, marker: string): string | undefined =>
  proseOf(attributes.value(marker, 'description')) ??
  proseOf(attributes.value('JsonPropertyDescription')) ??
  proseOf(attributes.value('Schema', 'description'));

/** The first of these annotations that is there decides, whether or not it states `required`. */
export function isRequiredInSpring(attributes: Attributes, marker: string): boolean {
  if (attributes.has(marker)) return attributes.flag(marker, 'required') ?? true;
  if (attributes.has('JsonProperty')) return attributes.flag('JsonProperty', 'required') ?? false;
  if (!attributes.has('Schema')) return !attributes.has('Nullable');
  return nameOfType(resolve(attributes.value('Schema', 'requiredMode'))) !== 'NOT_REQUIRED';
}

/** `marker` is the SDK's own annotation for a parameter, which it also reads on a field. */
export const jackson = (marker: string, isRequired: (attributes: Attributes) => boolean): Serializer => ({
  statesNull: false,
  derives: (type) => !type.has('JsonNaming', 'JsonTypeInfo', 'JsonDeserialize', 'interface', 'sealed'),
  field({ name, attributes }) {
    if (attributes.has('JsonIgnore', 'transient')) return 'absent';
    if (attributes.has('JsonUnwrapped')) return 'flattened';
    const keywords = { description: descriptionOf(attributes, marker) };
    return { name: attributes.text('JsonProperty') ?? name, isRequired: isRequired(attributes), keywords };
  },
  variant: ({ name }) => name,
});

/** The schema of a class that is given to Spring as the `inputType` of a tool. */
export const springSchema = (type: Class, reading: Reading): JsonSchema =>
  declaredSchema(
    type,
    jackson('ToolParam', (attributes) => isRequiredInSpring(attributes, 'ToolParam')),
    reading,
  );

// C#'s types as System.Text.Json describes them, with the defaults for the web that the SDK uses.
import { proseOf } from '../evaluate/options.js';
import { isNothing, type Value } from '../evaluate/values.js';
import type { Reading } from './reading.js';
import type { Serializer, Slot } from './typed.js';

/** `URLPath` gives `urlPath`. */
const camelCase = (name: string): string => name.replace(/^[A-Z]([A-Z]*(?![a-z]))?/, (start) => start.toLowerCase());

export function keywordsOf(
  { attributes }: Slot,
  fallback: Value | undefined,
  reading: Reading,
): Record<string, unknown> {
  const stated = attributes.value('DefaultValue') ?? fallback;
  return {
    description: proseOf(attributes.value('Description')),
    default: stated && !isNothing(stated) ? reading.json(stated) : undefined,
  };
}

export const systemTextJson: Serializer = {
  statesNull: true,
  derives: (type) => type.has('enum') || !type.has('JsonConverter', 'JsonPolymorphic', 'JsonDerivedType', 'interface'),

  field(slot, _owner, reading) {
    const { name, attributes } = slot;
    const isIgnored = attributes.has('JsonIgnore') && !attributes.value('JsonIgnore', 'Condition');
    if (isIgnored || !attributes.has('public', 'component', 'JsonInclude')) return 'absent';
    if (attributes.has('JsonExtensionData')) return 'unknown';
    const fallback = attributes.value('component');
    return {
      name: attributes.text('JsonPropertyName') ?? camelCase(name),
      isRequired: attributes.has('required', 'JsonRequired') || (attributes.has('component') && !fallback),
      keywords: keywordsOf(slot, fallback, reading),
    };
  },

  variant: ({ name, attributes }, owner) =>
    owner.has('Flags') ? undefined : (attributes.text('JsonStringEnumMemberName') ?? name),
};

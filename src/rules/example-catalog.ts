import { CATALOG_VERSION, type Catalog, type JsonSchema, type Pack } from '../catalog/model.js';

const text = { type: 'string' };
const whole = { type: 'integer' };

function object(properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema {
  return { type: 'object', properties, required };
}

function pack(name: string, description: string, input: JsonSchema, output: JsonSchema): Pack {
  const source = { file: `packs/${name.split('.')[0]}.go`, line: 12 };
  return { name, kind: 'pack', description, conditional: false, input, output, source };
}

/** The invented registry that the examples of every rule are checked against. */
export const EXAMPLE_CATALOG: Catalog = {
  version: CATALOG_VERSION,
  packs: [
    pack(
      'clay.mix',
      'Mixes a batch of clay.',
      object({ grams: whole, wet: { type: 'boolean' } }, 'grams'),
      object({ clay_key: text }),
    ),
    pack(
      'glaze.apply',
      'Glazes a fired mug.',
      object({ mug_key: text, glaze: object({ hue: text, coats: whole }, 'hue') }, 'mug_key'),
      object({ mug_key: text }),
    ),
    pack('kiln.cool', 'Lets the kiln cool.', object({ minutes: whole }), object({ heat: whole })),
    pack(
      'kiln.fire',
      'Fires what is in the kiln.',
      object(
        {
          heat: whole,
          minutes: { ...whole, default: 30 },
          mode: { ...text, enum: ['bisque', 'glaze'] },
        },
        'heat',
      ),
      object({ mug_key: text, ok: { type: 'boolean' } }),
    ),
    pack(
      'shelf.list',
      'Lists the finished mugs.',
      object({ limit: whole }),
      object({ mugs: { type: 'array', items: text } }),
    ),
  ],
  pipelines: [
    {
      id: 'builtin.mug',
      steps: [
        { id: 'mix', pack: 'clay.mix', input: { grams: '${{ inputs.grams }}' } },
        { id: 'fire', pack: 'kiln.fire', input: { heat: 900 } },
        { id: 'glaze', pack: 'glaze.apply', input: { mug_key: '${{ steps.fire.output.mug_key }}' } },
      ],
      source: { file: 'packs/pipelines.go', line: 8 },
    },
  ],
  unresolved: [],
};

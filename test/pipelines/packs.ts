export const object = (properties, required = []) => ({ type: 'object', properties, required });
export const string = { type: 'string' };
export const number = { type: 'number' };

export const pack = (name, input, output, more = {}) => ({
  name,
  kind: 'pack',
  description: '',
  conditional: false,
  input,
  output,
  source: null,
  ...more,
});

const tray = object({ label: string, size: number }, ['label', 'size']);

export const PACKS = [
  pack(
    'clay.mix',
    object({ clay: string, water: { type: 'integer', minimum: 1 } }, ['clay']),
    object({ lump: string, weight: number, note: string, trays: { type: 'array', items: tray } }, [
      'lump',
      'weight',
      'trays',
    ]),
    { annotations: { readOnlyHint: true } },
  ),
  pack(
    'kiln.fire',
    object(
      {
        lump: string,
        heat: number,
        glaze: { enum: ['matte', 'gloss'] },
        labels: { type: 'array', items: string },
        trays: { type: 'array', items: tray },
      },
      ['lump'],
    ),
    object({ mug: string, cracked: { type: 'boolean' } }, ['mug', 'cracked']),
  ),
  pack('shed.open', object({}), object({ session_id: string }, ['session_id'])),
  pack('shed.read', object({ _session_id: string }, ['_session_id']), null),
  pack('wheel.spin', null, null),
];

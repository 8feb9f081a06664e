import { plural } from '../base/words.js';
import type { Catalog, JsonSchema, Pack } from '../catalog/model.js';
import { fieldsOf, typesOf } from '../catalog/schema.js';
import { printable } from './terminal.js';

function describeFields(schema: JsonSchema | null): string {
  if (!schema) return 'unknown';
  const fields = fieldsOf(schema).map(({ name, required, schema: field }) => {
    const types = typesOf(field, schema).join(' | ');
    return `${name}${required ? '' : '?'}${types && `: ${types}`}`;
  });
  return [...fields, ...(schema['x-incomplete'] ? ['…'] : [])].join(', ') || 'none';
}

function describePack({ name, kind, conditional, source, input, output }: Pack): string[] {
  const place = source ? `  ${source.file}:${source.line}` : '';
  return [
    `${name}  (${conditional ? 'conditional ' : ''}${kind})${place}`,
    `  in   ${describeFields(input)}`,
    ...(output ? [`  out  ${describeFields(output)}`] : []),
  ];
}

export function describeTotals({ packs, pipelines, unresolved }: Catalog): string {
  const ofKind = (kind: Pack['kind']): number => packs.filter((pack) => pack.kind === kind).length;
  const totals = [
    plural(ofKind('pack'), 'pack'),
    plural(ofKind('tool'), 'tool'),
    plural(pipelines.length, 'pipeline'),
    plural(unresolved.length, 'unresolved registration'),
  ];
  return totals.filter((total) => !total.startsWith('0 ')).join(', ');
}

export function formatCatalog(catalog: Catalog): string {
  const { packs, pipelines, unresolved } = catalog;
  return [
    ...packs.flatMap(describePack),
    ...pipelines.map(({ id, steps }) => `${id}  (pipeline)  ${steps.map((step) => step.pack).join(' → ')}`),
    ...unresolved.map(({ file, line, reason }) => `${file}:${line}  unresolved: ${reason}`),
    '',
    describeTotals(catalog),
  ]
    .map(printable)
    .join('\n');
}

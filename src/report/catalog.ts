import { plural } from '../base/words.js';
import type { Catalog, JsonSchema, Pack, SourceLocation } from '../catalog/model.js';
import { fieldsOf, typesOf } from '../catalog/schema.js';
import type { Launch, Setting } from '../catalog/surface.js';
import { printable } from './terminal.js';

function describeFields(schema: JsonSchema | null): string {
  if (!schema) return 'unknown';
  const fields = fieldsOf(schema).map(({ name, required, schema: field }) => {
    const types = typesOf(field, schema).join(' | ');
    return `${name}${required ? '' : '?'}${types && `: ${types}`}`;
  });
  return [...fields, ...(schema['x-incomplete'] ? ['…'] : [])].join(', ') || 'none';
}

const placeOf = (source: SourceLocation | null): string => (source ? `  ${source.file}:${source.line}` : '');

function describeSetting(spelling: string, noun: string, setting: Setting): string {
  const notes = [noun, setting.required && 'required', setting.default !== undefined && `default ${setting.default}`];
  return `${spelling}  (${notes.filter(Boolean).join(', ')})${placeOf(setting.source)}`;
}

function describeLaunch({ name, version, registry, programs, source }: Launch): string[] {
  return [
    `${name}${version ? ` ${version}` : ''}  (${registry} package)${placeOf(source)}`,
    ...programs.map((program) => `  runs ${program.name}: ${program.entry}`),
  ];
}

function describeSurface({ prompts, resources, env, flags, launch, gaps = [] }: Catalog): string[] {
  return [
    ...(prompts ?? []).flatMap(({ name, source, input }) => [
      `${name}  (prompt)${placeOf(source)}`,
      `  in   ${describeFields(input)}`,
    ]),
    ...(resources ?? []).map(({ uri, source }) => `${uri}  (resource)${placeOf(source)}`),
    ...(env ?? []).map((one) => describeSetting(one.name + (one.isPrefix ? '*' : ''), 'variable', one)),
    ...(flags ?? []).map((flag) => describeSetting([flag.name, ...(flag.aliases ?? [])].join(', '), 'flag', flag)),
    ...(launch ?? []).flatMap(describeLaunch),
    ...gaps.map(({ file, line, kind, reason }) => `${file}:${line}  ${kind} known in part: ${reason}`),
  ];
}

function describePack({ name, kind, conditional, source, input, output }: Pack): string[] {
  return [
    `${name}  (${conditional ? 'conditional ' : ''}${kind})${placeOf(source)}`,
    `  in   ${describeFields(input)}`,
    ...(output ? [`  out  ${describeFields(output)}`] : []),
  ];
}

export function describeTotals({ packs, pipelines, prompts, resources, unresolved }: Catalog): string {
  const ofKind = (kind: Pack['kind']): number => packs.filter((pack) => pack.kind === kind).length;
  const totals = [
    plural(ofKind('pack'), 'pack'),
    plural(ofKind('tool'), 'tool'),
    plural(pipelines.length, 'pipeline'),
    plural(prompts?.length ?? 0, 'prompt'),
    plural(resources?.length ?? 0, 'resource'),
    plural(unresolved.length, 'unresolved registration'),
  ];
  return totals.filter((total) => !total.startsWith('0 ')).join(', ');
}

export function formatCatalog(catalog: Catalog): string {
  const { packs, pipelines, unresolved } = catalog;
  return [
    ...packs.flatMap(describePack),
    ...pipelines.map(({ id, steps }) => `${id}  (pipeline)  ${steps.map((step) => step.pack).join(' → ')}`),
    ...describeSurface(catalog),
    ...unresolved.map(({ file, line, reason }) => `${file}:${line}  unresolved: ${reason}`),
    '',
    describeTotals(catalog),
  ]
    .map(printable)
    .join('\n');
}

import { appendTo } from '../../src/base/group-by.js';
import { plural } from '../../src/base/words.js';
import type { Pack } from '../../src/catalog/model.js';
import { describeSchema } from '../../src/generate/fields.js';
import type { PackIndexView, PackRow, PackView } from './model.js';
import { neighboursOf, type Site } from './site.js';
import { summaryOf } from '../../src/generate/text.js';

function traitsOf({ annotations, conditional }: Pack): string[] {
  return [
    annotations?.readOnlyHint === true && 'read-only',
    annotations?.readOnlyHint !== true && annotations?.destructiveHint === true && 'destructive',
    conditional && 'conditional',
  ].filter((trait) => typeof trait === 'string');
}

/** Says only what the pack declares, and what MCP has a client assume where it declares nothing. */
function effectsOf({ annotations }: Pack): string[] {
  const { readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = annotations ?? {};
  const reach =
    openWorldHint === undefined
      ? []
      : [openWorldHint ? 'It may reach systems outside the server.' : 'It reaches nothing outside the server.'];
  if (readOnlyHint === true) return ['It only reads, and changes nothing.', ...reach];
  if (readOnlyHint === undefined && destructiveHint === undefined) {
    return ['It does not declare what it changes, so treat it as destructive.', ...reach];
  }
  return [
    destructiveHint === false ? 'It writes, but only adds.' : 'It writes, and may overwrite or delete.',
    idempotentHint === true ? 'Repeating a call has no further effect.' : 'Repeating a call may repeat its effect.',
    ...reach,
  ];
}

export function packView(site: Site, index: number): PackView {
  const { packs } = site.catalog;
  const pack = packs[index]!;
  return {
    name: pack.name,
    kind: pack.kind,
    summary: summaryOf(pack.description),
    description: pack.description.trim(),
    traits: traitsOf(pack),
    effects: effectsOf(pack),
    input: describeSchema(pack.input),
    output: describeSchema(pack.output),
    forms: (pack.forms ?? []).map(({ input, source }) => ({
      input: describeSchema(input),
      source: source ? site.sourceLink(source) : undefined,
    })),
    errors: pack.errors ?? [],
    source: pack.source ? site.sourceLink(pack.source) : undefined,
    recipes: site.recipesByPack.get(pack.name) ?? [],
    pipelines: site.pipelinesByPack.get(pack.name) ?? [],
    neighbours: neighboursOf(packs, index, ({ name }) => ({ label: name, to: site.map.packUrl(name) })),
  };
}

/** Groups by namespace, the part before a dot. Beside packs, the plain tools form one group. */
export function packIndexView({ catalog, map }: Site): PackIndexView {
  const hasPacks = catalog.packs.some(({ kind }) => kind === 'pack');
  const namespaces = new Map<string, PackRow[]>();
  const [others, tools]: [PackRow[], PackRow[]] = [[], []];
  for (const pack of catalog.packs) {
    const { name, kind, description } = pack;
    const row = { label: name, to: map.packUrl(name), summary: summaryOf(description), traits: traitsOf(pack) };
    const namespace = /^[^.]+(?=\.)/.exec(name)?.[0];
    if (hasPacks && kind === 'tool') tools.push(row);
    else if (namespace === undefined) others.push(row);
    else appendTo(namespaces, namespace, row);
  }
  const groups = [
    ...Array.from(namespaces, ([name, packs]) => ({ name, packs })),
    { name: namespaces.size > 0 ? 'Others' : 'All', packs: others },
    { name: 'Tools', packs: tools },
  ];
  const main = plural(catalog.packs.length - tools.length, hasPacks ? 'pack' : 'tool');
  return {
    total: tools.length > 0 ? `${main} and ${plural(tools.length, 'tool')}` : main,
    groups: groups.filter(({ packs }) => packs.length > 0),
  };
}

import type { Catalog } from '../../src/catalog/model.js';
import { isTemplate, knowsAll, type Flag, type SurfaceItem, type SurfaceKind } from '../../src/catalog/surface.js';
import { describeSchema } from '../../src/generate/fields.js';
import { textOrEmpty } from '../../src/generate/text.js';
import { clientViews } from './clients.js';
import type { FieldView, InstallView, ItemView, PromptsView, ResourcesView, SchemaView } from './model.js';
import type { Site } from './site.js';

function remarkOn(catalog: Catalog, kind: SurfaceKind): string | undefined {
  return knowsAll(catalog, kind) ? undefined : 'The source could be read only in part, so there may be more.';
}

function itemView({ sourceLink }: Site, { name, description, source }: SurfaceItem): ItemView {
  return { name, description: textOrEmpty(description), source: source ? sourceLink(source) : undefined };
}

export function promptsView(site: Site): PromptsView {
  const { catalog } = site;
  return {
    prompts: catalog.prompts!.map((prompt) => ({ ...itemView(site, prompt), input: describeSchema(prompt.input) })),
    remark: remarkOn(catalog, 'prompts'),
  };
}

export function resourcesView(site: Site): ResourcesView {
  const { catalog } = site;
  return {
    resources: catalog.resources!.map((resource) => ({
      ...itemView(site, resource),
      uri: resource.uri,
      traits: [isTemplate(resource) && 'template', resource.mimeType].filter((trait) => typeof trait === 'string'),
    })),
    remark: remarkOn(catalog, 'resources'),
  };
}

function settingRow(setting: Flag & { isPrefix?: true }): FieldView {
  const { name, isPrefix, takesValue, required = false, description, aliases = [], env } = setting;
  const facts = [
    { label: 'Default', values: setting.default ? [setting.default] : [] },
    { label: 'Also', values: aliases },
    { label: 'Variable', values: env ? [env] : [] },
  ];
  return {
    parent: '',
    name: isPrefix ? `${name}…` : name,
    depth: 0,
    type: takesValue === undefined ? '' : takesValue ? 'value' : 'switch',
    required,
    description: textOrEmpty(description),
    facts: facts.filter(({ values }) => values.length > 0),
  };
}

export function installView({ catalog, start }: Site): InstallView {
  const settings = (kind: 'env' | 'flags'): SchemaView | undefined =>
    catalog[kind]?.length ? { fields: catalog[kind].map(settingRow), remark: remarkOn(catalog, kind) } : undefined;
  const words = start ? [...start.command, ...Object.values(start.env)] : [];
  return {
    clients: start ? clientViews(start) : [],
    blanks: [...new Set(words.flatMap((word) => word.match(/<[^<>]+>/g) ?? []))],
    env: settings('env'),
    flags: settings('flags'),
  };
}

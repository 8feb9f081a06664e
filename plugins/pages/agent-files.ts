import { fingerprint } from '../../src/catalog/create.js';
import { keyOf } from '../../src/catalog/surface.js';
import { summaryOf } from '../../src/generate/text.js';
import { nounOf, sectionsOf } from '../views/overview.js';
import type { Site, WholeSite } from '../views/site.js';

const RECIPES_VERSION = 1;

interface Entry {
  title: string;
  path: string | undefined;
  about?: string;
}

/** One line, with nothing that Markdown would read as a link, as HTML or as the end of the line. */
const inert = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\[\]<>]/g, '\\$&');

/** The lists of one server's pages, each under a title that names the server where there are several. */
function listsOf(site: Site): [string, Entry[]][] {
  const { catalog, recipes, map, server } = site;
  const has = (section: 'install' | 'prompts' | 'resources'): boolean => sectionsOf(site).includes(section);
  const onPage = (section: 'prompts' | 'resources'): Entry[] =>
    (catalog[section] ?? []).map((item) => ({
      title: keyOf(item),
      path: map.sectionUrl(section),
      about: item.description,
    }));
  const lists: Record<string, Entry[]> = {
    Setup: has('install') ? [{ title: 'Install and configure', path: map.sectionUrl('install') }] : [],
    [nounOf(site) === 'pack' ? 'Packs' : 'Tools']: catalog.packs.map(({ name, description }) => ({
      title: name,
      path: map.packUrl(name),
      about: description,
    })),
    Pipelines: catalog.pipelines.map(({ id, description }) => ({
      title: id,
      path: map.pipelineUrl(id),
      about: description,
    })),
    Prompts: onPage('prompts'),
    Resources: onPage('resources'),
    Recipes: recipes.map(({ recipe: { title, slug, description } }) => ({
      title,
      path: map.recipeUrl(slug),
      about: description,
    })),
  };
  return Object.entries(lists).map(([title, entries]) => [server ? `${title} of ${inert(server)}` : title, entries]);
}

function llmsText(sites: Site[]): string {
  const main = sites[0]!;
  const [{ siteConfig }, files] = [main.context, main.map.files()];
  const line = ({ title, path = '', about }: Entry): string =>
    `- [${inert(title)}](${new URL(path, siteConfig.url).href})${about ? `: ${inert(summaryOf(about))}` : ''}`;
  const data = [
    { title: 'Catalog', path: files.catalog, about: `Every ${nounOf(main)} with its JSON Schemas.` },
    { title: 'Recipes', path: files.recipes, about: 'Every recipe with its steps, status and recorded run.' },
  ];
  const docs = main.existing.pages
    .filter(({ isDoc }) => isDoc)
    .map(({ title, permalink, description }) => ({ title: title ?? permalink, path: permalink, about: description }));
  const servers = sites.filter(({ version, isOverview }) => !version && !isOverview);
  const sections: [string, Entry[]][] = [['Data', data], ...servers.flatMap(listsOf), ['Docs', docs]];
  const lists = sections
    .filter(([, entries]) => entries.length > 0)
    .map(([title, entries]) => `## ${title}\n\n${entries.map(line).join('\n')}`);
  const tagline = siteConfig.tagline ? [`> ${inert(siteConfig.tagline)}`] : [];
  return `${[`# ${inert(siteConfig.title)}`, ...tagline, ...lists].join('\n\n')}\n`;
}

function recipesData({ sites, result, checkedAt }: WholeSite): object {
  return {
    version: RECIPES_VERSION,
    fingerprint: fingerprint(result.catalog),
    checkedAt,
    recipes: sites.flatMap(({ recipes, map, server, context }) =>
      recipes.map(({ recipe, status, reason, recordedAt, run }) => ({
        ...recipe,
        server,
        url: new URL(map.recipeUrl(recipe.slug)!, context.siteConfig.url).href,
        status,
        reason,
        recordedAt,
        run,
      })),
    ),
  };
}

/** The files for agents, by their path within the built site. */
export function agentFiles(whole: WholeSite): Map<string, string> {
  const { map, context } = whole.sites[0]!;
  const files = map.files();
  const local = (address: string): string => address.slice(context.baseUrl.length);
  const json = (data: object): string => `${JSON.stringify(data, null, 2)}\n`;
  return new Map([
    [local(files.llms), llmsText(whole.sites)],
    [local(files.catalog), json(whole.result.catalog)],
    [local(files.recipes), json(recipesData(whole))],
  ]);
}

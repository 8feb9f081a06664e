import { fingerprint } from '../../src/catalog/create.js';
import type { Site } from '../views/site.js';
import { summaryOf } from '../../src/generate/text.js';

const RECIPES_VERSION = 1;

interface Entry {
  title: string;
  path: string | undefined;
  about?: string;
}

/** One line, with nothing that Markdown would read as a link, as HTML or as the end of the line. */
const inert = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\[\]<>]/g, '\\$&');

function llmsText({ context: { siteConfig }, result: { catalog, recipes }, map, existing }: Site): string {
  const line = ({ title, path = '', about }: Entry): string =>
    `- [${inert(title)}](${new URL(path, siteConfig.url).href})${about ? `: ${inert(summaryOf(about))}` : ''}`;
  const sections: Record<string, Entry[]> = {
    Data: [
      { title: 'Catalog', path: map.files.catalog, about: 'Every pack with its JSON Schemas, and every pipeline.' },
      { title: 'Recipes', path: map.files.recipes, about: 'Every recipe with its steps, status and recorded run.' },
    ],
    Packs: catalog.packs.map(({ name, description }) => ({ title: name, path: map.packUrl(name), about: description })),
    Pipelines: catalog.pipelines.map(({ id, description }) => ({
      title: id,
      path: map.pipelineUrl(id),
      about: description,
    })),
    Recipes: recipes.map(({ recipe: { title, slug, description } }) => ({
      title,
      path: map.recipeUrl(slug),
      about: description,
    })),
    Docs: existing.pages
      .filter(({ isDoc }) => isDoc)
      .map(({ title, permalink, description }) => ({ title: title ?? permalink, path: permalink, about: description })),
  };
  const lists = Object.entries(sections)
    .filter(([, entries]) => entries.length > 0)
    .map(([title, entries]) => `## ${title}\n\n${entries.map(line).join('\n')}`);
  const tagline = siteConfig.tagline ? [`> ${inert(siteConfig.tagline)}`] : [];
  return `${[`# ${inert(siteConfig.title)}`, ...tagline, ...lists].join('\n\n')}\n`;
}

function recipesData({ context, result, map, checkedAt }: Site): object {
  return {
    version: RECIPES_VERSION,
    fingerprint: fingerprint(result.catalog),
    checkedAt,
    recipes: result.recipes.map(({ recipe, status, reason, run }) => ({
      ...recipe,
      url: new URL(map.recipeUrl(recipe.slug)!, context.siteConfig.url).href,
      status,
      reason,
      run,
    })),
  };
}

/** The files for agents, by their path within the built site. */
export function agentFiles(site: Site): Map<string, string> {
  const { files } = site.map;
  const local = (address: string): string => address.slice(site.context.baseUrl.length);
  const json = (data: object): string => `${JSON.stringify(data, null, 2)}\n`;
  return new Map([
    [local(files.llms), llmsText(site)],
    [local(files.catalog), json(site.result.catalog)],
    [local(files.recipes), json(recipesData(site))],
  ]);
}

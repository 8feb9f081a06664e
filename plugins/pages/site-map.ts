import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { CheckResult } from '../../src/check/check.js';
import { refusal } from '../gate/messages.js';
import type { AgentFile, Section } from '../views/model.js';
import type { Existing } from './existing.js';

/** The address of all that is generated, each with the site's base URL. */
export interface SiteMap {
  sections: Record<Section, string>;
  files: Record<AgentFile, string>;
  packUrl(name: string): string | undefined;
  pipelineUrl(id: string): string | undefined;
  recipeUrl(slug: string): string | undefined;
}

const FALLBACK = 'packdocs';
const SLUG_LENGTH = 80;

/** No dots: hosts take what follows one for a file's extension. */
function plainSlug(name: string): string {
  const words = name.toLowerCase().match(/[a-z0-9_]+/g) ?? [];
  return words.join('-').slice(0, SLUG_LENGTH);
}

/** Gives each name an address of its own. Names that would share a slug, or have none, get a hash. */
function addressesOf(base: string, names: string[]): (name: string) => string | undefined {
  const uses = new Map([
    ['', 1],
    ['index', 1],
  ]);
  for (const slug of names.map(plainSlug)) uses.set(slug, (uses.get(slug) ?? 0) + 1);
  const slugOf = (name: string): string => {
    const slug = plainSlug(name);
    return uses.get(slug) === 1 ? slug : plainSlug(`${slug.slice(0, SLUG_LENGTH - 9)} ${hashOf(name)}`);
  };
  const addresses = new Map(names.map((name) => [name, `${base}/${slugOf(name)}`]));
  return (name) => addresses.get(name);
}

function hashOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, 8);
}

export function placeSite(
  { catalog, recipes }: Pick<CheckResult, 'catalog' | 'recipes'>,
  existing: Pick<Existing, 'occupies'>,
  { baseUrl, routeBasePath = '' }: { baseUrl: string; routeBasePath?: string },
): SiteMap {
  const place = (name: string): string => {
    const candidates = ['', FALLBACK].map((folder) => posix.join('/', routeBasePath, folder, name).slice(1));
    const free = candidates.find((path) => !existing.occupies(path));
    if (free) return baseUrl + free;
    throw refusal(`The site already has /${candidates.join(' and /')}. Set the preset's "packdocs.routeBasePath".`);
  };
  const sections = {
    packs: place('packs'),
    pipelines: place('pipelines'),
    cookbook: place('cookbook'),
    health: place('health'),
  };
  const names = catalog.packs.map(({ name }) => name);
  const ids = catalog.pipelines.map(({ id }) => id);
  const slugs = recipes.map(({ recipe }) => recipe.slug);
  return {
    sections,
    files: { llms: place('llms.txt'), catalog: place('catalog.json'), recipes: place('recipes.json') },
    packUrl: addressesOf(sections.packs, names),
    pipelineUrl: addressesOf(sections.pipelines, ids),
    recipeUrl: addressesOf(sections.cookbook, slugs),
  };
}

import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { slugOf } from '../../src/recipes/site-routes.js';
import { refusal } from '../gate/messages.js';
import type { Edition } from '../versions/editions.js';
import type { AgentFile, Section } from '../views/model.js';
import type { Existing } from './existing.js';

/** The addresses of an edition's pages, each with the site's base URL. */
export interface SiteMap {
  sectionUrl(section: Section): string;
  files(): Record<AgentFile, string>;
  packUrl(name: string): string | undefined;
  pipelineUrl(id: string): string | undefined;
  recipeUrl(slug: string): string | undefined;
}

const FALLBACK = 'packdocs';
const SLUG_LENGTH = 80;

/** No dots: hosts take what follows one for a file's extension. */
const plainSlug = (name: string): string => slugOf(name).slice(0, SLUG_LENGTH);

/** Gives each name an address of its own. Names that would share a slug, or have none, get a hash. */
function addressesOf(base: string, names: string[]): (name: string) => string | undefined {
  const uses = new Map([
    ['', 1],
    ['index', 1],
  ]);
  for (const slug of names.map(plainSlug)) uses.set(slug, (uses.get(slug) ?? 0) + 1);
  const distinctSlug = (name: string): string => {
    const slug = plainSlug(name);
    return uses.get(slug) === 1 ? slug : plainSlug(`${slug.slice(0, SLUG_LENGTH - 9)} ${hashOf(name)}`);
  };
  const addresses = new Map(names.map((name) => [name, `${base}/${distinctSlug(name)}`]));
  return (name) => addresses.get(name);
}

function hashOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, 8);
}

/** A folder of an address, kept as it is where it can be: `1.0`, `kiln`. */
function folderOf(name: string): string {
  return /^\w[\w.-]*$/.test(name) ? name : plainSlug(`${name} ${hashOf(name)}`);
}

function prefixOf({ version, server }: Pick<Edition, 'version' | 'server'>): string {
  const folders = [version?.instance, version?.name, server && 'servers', server];
  return folders.flatMap((name) => (name ? folderOf(name) : [])).join('/');
}

export function placeSite(
  edition: Pick<Edition, 'catalog' | 'recipes' | 'version' | 'server'>,
  existing: Pick<Existing, 'occupies'>,
  { baseUrl, routeBasePath = '' }: { baseUrl: string; routeBasePath?: string },
): SiteMap {
  const place = (name: string): string => {
    const path = posix.join(prefixOf(edition), name);
    const candidates = ['', FALLBACK].map((folder) => posix.join('/', routeBasePath, folder, path).slice(1));
    const free = candidates.find((candidate) => !existing.occupies(candidate));
    if (free) return baseUrl + free;
    throw refusal(`The site already has /${candidates.join(' and /')}. Set the preset's "packdocs.routeBasePath".`);
  };
  const { catalog, recipes } = edition;
  const names = catalog.packs.map(({ name }) => name);
  const ids = catalog.pipelines.map(({ id }) => id);
  const slugs = recipes.map(({ recipe }) => recipe.slug);
  return {
    // The list of servers takes the place of the packs, to which a navbar already leads.
    sectionUrl: (section) => place(section === 'servers' ? 'packs' : section),
    files: () => ({ llms: place('llms.txt'), catalog: place('catalog.json'), recipes: place('recipes.json') }),
    packUrl: addressesOf(place('packs'), names),
    pipelineUrl: addressesOf(place('pipelines'), ids),
    recipeUrl: addressesOf(place('cookbook'), slugs),
  };
}

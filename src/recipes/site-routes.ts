import { existsSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import { FileError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import { findSiteConfigs } from '../base/site-configs.js';
import { readTextFile } from '../base/text-file.js';
import { serversOf } from '../config/place.js';
import { findRecipeFiles } from './files.js';
import type { Project } from './wiring-verdicts.js';

/** What can be told of a site's routes without running its config. */
export interface SiteRoutes {
  /** Every word of which a route can be made. */
  segments: ReadonlySet<string>;
  /** False where there is no site to look at, or a plugin, another server or a frozen version may add routes. */
  isComplete: boolean;
}

const GENERATED = [
  'packs',
  'pipelines',
  'cookbook',
  'prompts',
  'resources',
  'install',
  'health',
  'servers',
  'packdocs',
];
const DOCS_AT_ROOT = /\bdocs:\s*\{[^}]*routeBasePath:\s*['"`]\/?['"`]/;
const PAGE = /\.(?:mdx?|[jt]sx?)$/i;

/** How the site spells a name in the address of its generated page. */
export const slugOf = (name: string): string => (name.toLowerCase().match(/[a-z0-9_]+/g) ?? []).join('-');

function textOf(root: string, file: string): string {
  try {
    return readTextFile(root, file).text;
  } catch (error) {
    if (error instanceof FileError) return '';
    throw error;
  }
}

/** Its folders and its name, also without the number or the date that orders them, and what its front matter says. */
function segmentsOfPage(root: string, file: string): string[] {
  const names = file.replace(PAGE, '').split('/');
  const declared = textOf(root, file).match(/^(?:slug|id):.*/gm) ?? [];
  return [...names, ...names.map((name) => name.replace(/^[\d\s._-]+/, '')), ...declared.flatMap(wordsIn)];
}

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}._-]+/gu) ?? [];

export function readSiteRoutes({ config, catalog }: Project): SiteRoutes {
  const { root, cookbook = '.' } = config;
  const [siteConfig] = findSiteConfigs(root);
  const settings = siteConfig ? textOf(root, siteConfig) : '';
  const ownPages = siteConfig ? [posix.join(dirname(siteConfig), '{docs,blog,src,versioned_docs}/**')] : [];
  const pages = [...findFiles(root, ownPages), ...findFiles(root, config.docs)].filter((file) => PAGE.test(file));
  const recipes = findRecipeFiles(config).map((file) => posix.relative(cookbook, file).replace(PAGE, ''));
  const servers = serversOf(config).flatMap(({ name }) => name ?? []);
  const names = [
    ...servers,
    ...catalog.packs.map(({ name }) => name),
    ...catalog.pipelines.map(({ id }) => id),
    ...recipes,
  ];
  const configured = settings.match(/(?:BasePath|baseUrl|path|from|locales):\s*(?:\[[^\]]*|.*)/g) ?? [];
  const segments = new Set(
    ['docs', 'blog', ...GENERATED, ...names.map(slugOf), ...configured.flatMap(wordsIn)]
      .concat(pages.flatMap((file) => segmentsOfPage(root, file)))
      .map((segment) => segment.toLowerCase()),
  );
  if (DOCS_AT_ROOT.test(settings) && !pages.some((file) => /docs\/(?:.*\/)?docs\b/.test(file))) segments.delete('docs');
  const isPlain = siteConfig !== undefined && !existsSync(resolve(root, dirname(siteConfig), 'versions.json'));
  return { segments, isComplete: isPlain && servers.length === 0 && !/\bplugins\s*[:,]/.test(settings) };
}

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { isFile } from '../base/disk.js';
import { PackdocsError } from '../base/errors.js';
import { packageManifest, packagePath } from '../base/package-root.js';
import { relativePath } from '../base/paths.js';
import { findSiteConfigs } from '../base/site-configs.js';
import { declaredDependency } from './dependency.js';
import type { NewFiles } from './new-files.js';

export const SITE_FOLDER = 'website';
/** Stands in the config until the real address is known. A build says so while it does. */
export const PLACEHOLDER_URL = 'https://example.com';
const SITE_DEPENDENCIES = [
  '@docusaurus/core',
  '@docusaurus/preset-classic',
  '@docusaurus/faster',
  'react',
  'react-dom',
];

/** The config of a Docusaurus site that the project already has. */
export function findSite(root: string): string | undefined {
  return findSiteConfigs(root)[0];
}

/** Refuses to mix a site into another project. Pages that wait under `docs` are welcome. */
export function refuseOccupiedFolder(root: string): void {
  const folder = join(root, SITE_FOLDER);
  if (!existsSync(folder) || findSite(root)) return;
  const [other] = isFile(folder) ? [''] : globSync('*', { cwd: folder, onlyFiles: false, ignore: 'docs' }).sort();
  if (other === undefined) return;
  const found = relativePath(root, join(folder, other));
  throw new PackdocsError(
    `${found} is in the way of the site, which needs the folder ${SITE_FOLDER} to itself. Move it, and run this again.`,
  );
}

/** Docusaurus takes the host and the path apart. A bare host means HTTPS. */
export function parseSiteAddress(typed: string): { url: string; baseUrl: string } {
  const text = typed.trim();
  const address = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (!address || !/^https?:$/.test(address.protocol)) {
    throw new PackdocsError(`"${text}" is not the address of a site, such as https://acme.github.io/kiln.`);
  }
  return { url: address.origin, baseUrl: address.pathname.replace(/\/*$/, '/') };
}

function manifest(root: string): string {
  const { devDependencies } = packageManifest();
  const runningCopy = `file:${relativePath(join(root, SITE_FOLDER), packagePath())}`;
  const dependencies = {
    ...Object.fromEntries(SITE_DEPENDENCIES.map((name) => [name, devDependencies[name]])),
    packdocs: declaredDependency(root, SITE_FOLDER) ?? runningCopy,
  };
  const scripts = { start: 'docusaurus start', build: 'docusaurus build', serve: 'docusaurus serve' };
  return `${JSON.stringify({ private: true, scripts, dependencies }, null, 2)}\n`;
}

function siteConfig(title: string, address: string): string {
  const { url, baseUrl } = parseSiteAddress(address);
  return `export default {
  title: ${JSON.stringify(title)},
  // Where the site is published: the host, and the path under it.
  url: ${JSON.stringify(url)},
  baseUrl: ${JSON.stringify(baseUrl)},
  future: { v4: { removeLegacyPostBuildHeadAttribute: true }, faster: true },
  markdown: { format: 'detect' },
  presets: [['packdocs/preset', { docs: { routeBasePath: '/' }, blog: false, theme: { customCss: './theme.css' } }]],
  themeConfig: {
    colorMode: { respectPrefersColorScheme: true },
    navbar: {
      title: ${JSON.stringify(title)},
      items: [
        { to: '/packs', label: 'Reference' },
        { to: '/health', label: 'Health' },
      ],
    },
  },
};
`;
}

const THEME = `/* The accent. Each has a contrast of at least 4.5 to 1 on its background, which Docusaurus's own blue lacks. */
:root {
  --ifm-color-primary: #1a56b8;
}

html[data-theme='dark'] {
  --ifm-color-primary: #8ab8ff;
}
`;

const FIRST_PAGE = `---
title: Overview
description: What this project offers.
slug: /
---

This project offers :count[tools] tools. That number, and the [reference](/packs), come from the source on every build.
`;

/** A site in a folder of its own, so that it fits beside a project in any language. */
export function siteFiles(root: string, address = PLACEHOLDER_URL): NewFiles {
  return {
    [`${SITE_FOLDER}/package.json`]: manifest(root),
    [`${SITE_FOLDER}/docusaurus.config.mjs`]: siteConfig(basename(root), address),
    [`${SITE_FOLDER}/theme.css`]: THEME,
    [`${SITE_FOLDER}/docs/index.md`]: FIRST_PAGE,
    [`${SITE_FOLDER}/.gitignore`]: 'node_modules\n.docusaurus\nbuild\n',
  };
}

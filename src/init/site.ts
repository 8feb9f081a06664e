import { basename, join } from 'node:path';
import { findFiles } from '../base/globs.js';
import { packageManifest, packagePath } from '../base/package-root.js';
import { relativePath } from '../base/paths.js';
import { declaredDependency } from './dependency.js';
import type { NewFiles } from './new-files.js';

export const SITE_FOLDER = 'website';
const SITE_DEPENDENCIES = [
  '@docusaurus/core',
  '@docusaurus/preset-classic',
  '@docusaurus/faster',
  'react',
  'react-dom',
];

/** The config of a Docusaurus site that the project already has. */
export function findSite(root: string): string | undefined {
  return findFiles(root, ['{,*/}docusaurus.config.{js,cjs,mjs,ts}'])[0];
}

function manifest(root: string): string {
  const { devDependencies } = packageManifest();
  const runningCopy = `file:${relativePath(join(root, SITE_FOLDER), packagePath())}`;
  const dependencies = {
    ...Object.fromEntries(SITE_DEPENDENCIES.map((name) => [name, devDependencies[name]])),
    packdocs: declaredDependency(root, SITE_FOLDER) ?? runningCopy,
  };
  const scripts = { start: 'docusaurus start', build: 'docusaurus build' };
  return `${JSON.stringify({ private: true, scripts, dependencies }, null, 2)}\n`;
}

function siteConfig(title: string): string {
  return `export default {
  title: ${JSON.stringify(title)},
  url: 'https://example.com',
  baseUrl: '/',
  future: { v4: { removeLegacyPostBuildHeadAttribute: true }, faster: true },
  markdown: { format: 'detect' },
  presets: [['packdocs/preset', { docs: { routeBasePath: '/' }, blog: false }]],
  themeConfig: {
    navbar: { title: ${JSON.stringify(title)}, items: [{ to: '/packs', label: 'Reference' }] },
  },
};
`;
}

const FIRST_PAGE = `---
title: Overview
description: What this project offers.
slug: /
---

This project offers :count[tools] tools. That number, and the [reference](/packs), come from the source on every build.
`;

/** A site in a folder of its own, so that it fits beside a project in any language. */
export function siteFiles(root: string): NewFiles {
  return {
    [`${SITE_FOLDER}/package.json`]: manifest(root),
    [`${SITE_FOLDER}/docusaurus.config.mjs`]: siteConfig(basename(root)),
    [`${SITE_FOLDER}/docs/index.md`]: FIRST_PAGE,
    [`${SITE_FOLDER}/.gitignore`]: 'node_modules\n.docusaurus\nbuild\n',
  };
}

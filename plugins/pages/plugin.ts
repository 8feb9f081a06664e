import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import type { LoadContext, Plugin } from '@docusaurus/types';
import { isFile } from '../../src/base/disk.js';
import { packagePath } from '../../src/base/package-root.js';
import { loadParser } from '../../src/claims/document/markdown.js';
import { PLACEHOLDER_URL } from '../../src/init/site.js';
import type { Gate } from '../gate/gate.js';
import { refusal, say } from '../gate/messages.js';
import type { SiteOptions } from '../preset/options.js';
import { valuesOfEdition, type SiteValues } from '../preset/values.js';
import { freezeWithVersions } from '../versions/frozen.js';
import { labelOf, versionOf } from '../versions/version.js';
import { siteData } from '../views/overview.js';
import { openSite, type Site } from '../views/site.js';
import { agentFiles } from './agent-files.js';
import { existingContent, type Existing } from './existing.js';
import { writeFolder, writeIfChanged } from './generated-files.js';
import { notesOf, strayNotes, type NoteFolders } from './notes.js';
import { routesOf } from './routes.js';

interface Parts {
  gate: Gate;
  options: SiteOptions;
  folders: NoteFolders;
  source: SiteValues;
}

const workFile = (context: LoadContext, name: string): string => join(context.generatedFilesDir, 'packdocs', name);

/** One of the site's static folders, so that the dev server has the files for agents too. */
export const publicFolder = (context: LoadContext): string => workFile(context, 'public');

/** Changes whenever a directive could give another result. */
function digestOfValues(sites: Site[]): string {
  const values = sites.map((site) => [
    site.catalog,
    [...valuesOfEdition(site).counts],
    site.config.docs,
    site.map.sectionUrl('packs'),
    site.map.sectionUrl('pipelines'),
  ]);
  return createHash('sha256').update(JSON.stringify(values)).digest('hex');
}

/** The site's own pages, and the notes that go on the generated ones. */
function publishedFiles(context: LoadContext, { pages }: Existing, folders: NoteFolders): string[] {
  const files = pages.flatMap(({ file, isDraft }) => (file && !isDraft && isFile(file) ? file : []));
  const versions = new Map(files.flatMap((file) => versionOf(context, file) ?? []).map((it) => [labelOf(it), it]));
  const notes = [undefined, ...versions.values()].flatMap((version) => [...notesOf(folders, version).values()]);
  return [...new Set([...files, ...notes])];
}

export function pagesPlugin(context: LoadContext, { gate, options, folders, source }: Parts): Plugin {
  const valuesFile = workFile(context, 'values.txt');
  const checkedFile = workFile(context, 'checked.txt');
  const markChecked = (): void => writeIfChanged(checkedFile, new Date().toISOString());
  let isFollowing = false;
  const startFollowing = (): void => {
    if (isFollowing) return;
    isFollowing = true;
    markChecked();
    writeIfChanged(valuesFile, '');
    gate.follow(markChecked);
  };

  return {
    name: 'packdocs',
    getThemePath: () => packagePath('dist/plugins/theme'),
    // A slow reload would undo what other plugins reloaded meanwhile, so Docusaurus hears only of finished checks.
    getPathsToWatch: () => [checkedFile],

    extendCli: freezeWithVersions(context.siteDir, () => gate.truth()),

    // Only now are the site's own pages known, and so what must be checked and which addresses are free.
    async allContentLoaded({ allContent, actions }) {
      const existing = existingContent(context, allContent, publicFolder(context));
      const checked = await gate.check(publishedFiles(context, existing, folders));
      if (gate.isDevServer) startFollowing();
      else gate.enforce();
      if (!checked) return;
      const faults = checked.editions.flatMap((edition) => (edition.server ? [] : strayNotes(folders, edition)));
      for (const fault of faults) say(fault);
      if (faults.length > 0 && !gate.isDevServer) throw refusal('Some notes extend no page, as listed above.');

      const whole = openSite(checked, { context, options, existing, parser: await loadParser() });
      source.placed = whole.sites;
      writeIfChanged(valuesFile, digestOfValues(whole.sites));
      writeFolder(publicFolder(context), agentFiles(whole));
      actions.setGlobalData(siteData(whole));
      for (const route of routesOf(whole, folders)) actions.addRoute(route);
    },

    configureWebpack: () => ({
      module: {
        rules: [
          {
            // Not `test`: Docusaurus takes each rule whose `test` matches Markdown for one of its own, and crashes.
            resource: /\.mdx?$/i,
            enforce: 'pre',
            loader: packagePath('dist/plugins/pages/depend-on-values.cjs'),
            options: { file: valuesFile },
          },
        ],
      },
    }),

    postBuild() {
      // `docusaurus build --dev` looks like the dev server until here.
      gate.enforce();
      if (context.siteConfig.url === PLACEHOLDER_URL) {
        say(`Set "url" in ${basename(context.siteConfigPath)}: the sitemap and llms.txt point to ${PLACEHOLDER_URL}.`);
      }
    },
  };
}

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { LoadContext, Plugin } from '@docusaurus/types';
import { packagePath } from '../../src/base/package-root.js';
import { loadParser } from '../../src/claims/document/markdown.js';
import type { Gate } from '../gate/gate.js';
import { refusal, say } from '../gate/messages.js';
import type { SiteOptions } from '../preset/options.js';
import { liveValuesOf } from '../remark/live-values.js';
import { siteData } from '../views/overview.js';
import { openSite, type Site } from '../views/site.js';
import { agentFiles } from './agent-files.js';
import { existingContent } from './existing.js';
import { writeFolder, writeIfChanged } from './generated-files.js';
import { readNotes } from './notes.js';
import { routesOf } from './routes.js';
import { placeSite, type SiteMap } from './site-map.js';

interface Parts {
  gate: Gate;
  options: SiteOptions;
  notesFolder: string;
  onPlaced(siteMap: SiteMap): void;
}

const workFile = (context: LoadContext, name: string): string => join(context.generatedFilesDir, 'packdocs', name);

/** One of the site's static folders, so that the dev server has the files for agents too. */
export const publicFolder = (context: LoadContext): string => workFile(context, 'public');

/** Changes whenever a directive could give another result. */
function digestOfValues({ result, map }: Site): string {
  const { catalog, counts } = liveValuesOf(result.catalog, result.config);
  return createHash('sha256')
    .update(JSON.stringify([catalog, [...counts], map.sections]))
    .digest('hex');
}

export function pagesPlugin(context: LoadContext, { gate, options, notesFolder, onPlaced }: Parts): Plugin {
  const valuesFile = workFile(context, 'values.txt');
  const checkedFile = workFile(context, 'checked.txt');
  const markChecked = (): void => writeIfChanged(checkedFile, new Date().toISOString());
  let isFollowing = false;

  return {
    name: 'packdocs',
    getThemePath: () => packagePath('dist/plugins/theme'),
    // A slow reload would undo what other plugins reloaded meanwhile, so Docusaurus hears only of finished checks.
    getPathsToWatch: () => [checkedFile],

    async loadContent() {
      if (!gate.isDevServer) return gate.enforce();
      if (isFollowing) return;
      isFollowing = true;
      markChecked();
      writeIfChanged(valuesFile, '');
      gate.follow(markChecked);
    },

    // Only now are the site's own routes known, and so which addresses are free.
    async allContentLoaded({ allContent, actions }) {
      const result = await gate.result();
      if (!result) return;
      const existing = existingContent(context, allContent, publicFolder(context));
      const map = placeSite(result, existing, { baseUrl: context.baseUrl, routeBasePath: options.routeBasePath });
      onPlaced(map);
      const notes = readNotes(context.siteDir, notesFolder, result);
      for (const fault of notes.faults) say(fault);
      if (notes.faults.length > 0 && !gate.isDevServer) throw refusal('Some notes extend no page, as listed above.');

      const site = openSite({ context, options, result, map, existing, parser: await loadParser() });
      writeIfChanged(valuesFile, digestOfValues(site));
      writeFolder(publicFolder(context), agentFiles(site));
      actions.setGlobalData(siteData(site));
      for (const route of routesOf(site, notes.files)) actions.addRoute(route);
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

    // `docusaurus build --dev` looks like the dev server until here.
    postBuild: () => gate.enforce(),
  };
}

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { LoadContext, Plugin } from '@docusaurus/types';

const PACKS = 'src/registry/packs';

const pathOf = (file: string): string => `source/${posix.basename(file, '.ts')}`;

export function sourceUrl(file: string, line: number): string | undefined {
  return posix.dirname(file) === PACKS ? `/${pathOf(file)}?line=${line}` : undefined;
}

/** Publishes the source of the bundled packs, so that their pages can link to it wherever the repository is hosted. */
export function sourcePages({ siteDir, baseUrl }: LoadContext): Plugin {
  return {
    name: 'source-pages',
    getPathsToWatch: () => [join(siteDir, PACKS)],
    contentLoaded({ actions }) {
      for (const name of readdirSync(join(siteDir, PACKS)).filter((entry) => entry.endsWith('.ts'))) {
        const file = `${PACKS}/${name}`;
        const props = { file, text: readFileSync(join(siteDir, file), 'utf8') };
        actions.addRoute({ path: baseUrl + pathOf(file), exact: true, component: '@site/src/site/SourcePage', props });
      }
    },
  };
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { AllContent, LoadContext } from '@docusaurus/types';

export interface ExistingPage {
  permalink: string;
  title?: string;
  description?: string;
  /** Absolute. */
  file?: string;
  /** A published page of the docs' current version. */
  isDoc: boolean;
  isDraft: boolean;
}

/** What a site has of its own. */
export interface Existing {
  pages: ExistingPage[];
  /** Whether a page or a static file lies at or under a path, given without the base URL. */
  occupies(path: string): boolean;
}

const textIn = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

/** Each content plugin has a shape of its own, but all give a page a `permalink`. */
function pagesIn(allContent: AllContent, siteDir: string): ExistingPage[] {
  const pages = new Map<string, ExistingPage>();
  const nodes = new Set<object>([allContent]);
  for (const node of nodes) {
    const { permalink, title, description, source, version, unlisted, draft } = node as Record<string, unknown>;
    if (typeof permalink === 'string' && !pages.get(permalink)?.file) {
      pages.set(permalink, {
        permalink,
        title: textIn(title),
        description: textIn(description),
        file: typeof source === 'string' ? resolve(siteDir, source.replace(/^@site\//, '')) : undefined,
        isDoc: version === 'current' && !unlisted && !draft,
        isDraft: draft === true,
      });
    }
    for (const child of Object.values(node)) if (typeof child === 'object' && child !== null) nodes.add(child);
  }
  return [...pages.values()];
}

export function existingContent(context: LoadContext, allContent: AllContent, ownFolder: string): Existing {
  const { siteDir, siteConfig, baseUrl } = context;
  const pages = pagesIn(allContent, siteDir);
  const folders = siteConfig.staticDirectories.map((dir) => resolve(siteDir, dir)).filter((dir) => dir !== ownFolder);
  return {
    pages,
    occupies(path) {
      // The router ignores case, and so do some file systems.
      const prefix = `${baseUrl}${path}/`.toLowerCase();
      return (
        pages.some(({ permalink }) => `${permalink}/`.toLowerCase().startsWith(prefix)) ||
        folders.some((folder) => existsSync(join(folder, path)) || existsSync(join(folder, `${path}.html`)))
      );
    },
  };
}

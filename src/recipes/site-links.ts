import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { FileError } from '../base/errors.js';
import { didYouMean } from '../base/nearest.js';
import { TextFile } from '../base/text-file.js';
import { pathOfAddress } from '../claims/addresses.js';
import { loadParser, parseMarkdown } from '../claims/document/markdown.js';
import type { Finding } from '../verdicts/model.js';
import type { RecipeFile } from './read.js';
import { readSiteRoutes, slugOf, type SiteRoutes } from './site-routes.js';
import type { Project } from './wiring-verdicts.js';

/** Routes that Docusaurus makes of what is no file: lists, dates, versions; and our own with a hash. */
const COMPUTED = /\/(?:tags|category|authors|archive|page|search|next|v?[\d.x]+|[\w-]*-[\da-f]{8})(?:\/|$)/;

async function treeOf({ recipe: { file, body } }: RecipeFile): Promise<Root> {
  try {
    return parseMarkdown(new TextFile(file, body), 0, 'markdown', await loadParser());
  } catch (error) {
    // The page then shows the advice as plain text.
    if (error instanceof FileError) return { type: 'root', children: [] };
    throw error;
  }
}

function whyNoRoute(path: string, { segments }: SiteRoutes): string | undefined {
  const absent = path.split('/').find((segment) => segment !== '' && !segments.has(segment.toLowerCase()));
  if (absent === undefined || COMPUTED.test(path)) return undefined;
  const spelling = [slugOf(absent), absent.replace(/\.mdx?$/, '')].find((name) => segments.has(name));
  const advice = spelling ? ` Did you mean "${spelling}"?` : didYouMean(absent, segments);
  return `The site has no page at ${path}, so its build will refuse this link: no route holds "${absent}".${advice}`;
}

/** A link from the top of the site is the one kind in a recipe's advice that can fail a build and name no file. */
export async function judgeSiteLinks(files: readonly RecipeFile[], project: Project): Promise<Finding[]> {
  const routes = readSiteRoutes(project);
  const severity = routes.isComplete ? 'error' : 'warning';
  const findings: Finding[] = [];
  for (const file of files) {
    visit(await treeOf(file), (node) => {
      const message = 'url' in node && /^\/(?!\/)/.test(node.url) && whyNoRoute(pathOfAddress(node.url), routes);
      if (!message) return;
      const [start, end] = [node.position!.start.offset!, node.position!.end.offset!];
      const at = file.recipe.body.slice(start, end).lastIndexOf(node.url);
      const span = at < 0 ? file.locateInBody(start, end) : file.locateInBody(start + at, start + at + node.url.length);
      findings.push({ rule: 'invalid-recipe', severity, ...span, subject: '', token: node.url, message });
    });
  }
  return findings;
}

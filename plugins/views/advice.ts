import { dirname, resolve } from 'node:path';
import type { Root } from 'mdast';
import { FileError } from '../../src/base/errors.js';
import { relativePath } from '../../src/base/paths.js';
import { TextFile } from '../../src/base/text-file.js';
import { parseMarkdown } from '../../src/claims/document/markdown.js';
import type { Recipe } from '../../src/recipes/model.js';
import { liveValuesOf } from '../remark/live-values.js';
import { findOccurrences } from '../remark/occurrences.js';
import { fillOccurrences } from '../remark/transformer.js';
import type { Prose } from './recipe-model.js';
import { proseOf } from './prose.js';
import type { Site } from './site.js';

/** The page of a file that a recipe links to, or else the file in the repository. */
function addressOfFile(
  { config, recipes, map, existing, sourceLink }: Site,
  from: string,
  link: string,
): string | undefined {
  const { root } = config;
  const [, path = '', anchor = ''] = /^([^?#]*)[^#]*(.*)$/s.exec(link)!;
  const target = resolve(root, dirname(from), path);
  const file = relativePath(root, target);
  const recipe = recipes.find((proof) => proof.recipe.file === file)?.recipe;
  if (recipe) return map.recipeUrl(recipe.slug);
  const page = existing.pages.find((candidate) => candidate.file === target);
  return page ? page.permalink + anchor : sourceLink({ file }).to;
}

/** Only the web, mail and the site itself can be linked to. */
function addressOf(site: Site, from: string, link: string): string | undefined {
  if (/^(https?:\/\/|mailto:)/i.test(link)) return URL.canParse(link) ? link : undefined;
  if (/^\/(?![/\\])[\w./~%#?=&-]*$/.test(link)) return link;
  return /^[\w.][\w./-]*([?#][\w%=&-]*)?$/.test(link) ? addressOfFile(site, from, link) : undefined;
}

/** A recipe's body. It is read as plain Markdown, whatever its file is called and however the site reads its own. */
export function adviceOf(site: Site, { file, body }: Recipe): Prose[] {
  let tree: Root;
  try {
    tree = parseMarkdown(new TextFile(file, body), 0, 'markdown', site.parser);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return [{ tag: 'pre', children: [body] }];
  }
  // A name that is not in the catalog stays as written: the gate reports it, at its line in the file.
  fillOccurrences(findOccurrences(tree, body), liveValuesOf(site.catalog, site.config, site.map));
  return proseOf(tree, (link) => addressOf(site, file, link));
}

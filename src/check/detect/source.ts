import { extname } from 'node:path';
import { escapePath } from 'tinyglobby';
import { findFiles } from '../../base/globs.js';
import { groupBy } from '../../base/group-by.js';
import type { Catalog } from '../../catalog/model.js';
import { extractCatalog } from '../../extract/index.js';
import { isSourceFile } from '../../extract/screen.js';

/** Folders whose code may register tools that the project does not ship. */
const NOT_SHIPPED =
  /^(?:.*?\/)??(?:vendor|third[_-]party|dist|examples?|samples?|demos?|testdata|fixtures?|e2e|mocks?|bench(?:marks?)?|venv|site-packages)\/|^(?:build|out|docs?|website|scripts)\//;

/** A whole top folder, so that a pack in a new file is found without a change to the config. */
function globFor(file: string): string {
  const [top, ...rest] = file.split('/');
  return rest.length === 0 ? `*${extname(file)}` : `${escapePath(top!)}/**/*${extname(file)}`;
}

/** The globs, followed by exclusions for the unshipped folders that they reach. */
function withExclusions(root: string, globs: string[]): string[] {
  const unshipped = findFiles(root, globs).flatMap((file) => (isSourceFile(file) && NOT_SHIPPED.exec(file)) || []);
  return [...globs, ...new Set(unshipped.map((folder) => `!${escapePath(folder)}**`))];
}

async function catalogOf(root: string, globs: string[]): Promise<Catalog> {
  return (await extractCatalog(root, findFiles(root, withExclusions(root, globs)))).catalog;
}

/** Of the globs of one file type, those that matter to the catalog. */
async function narrow(root: string, globs: string[]): Promise<string[]> {
  const { packs, pipelines } = await catalogOf(root, globs);
  const declaring = new Set([...packs, ...pipelines].flatMap(({ source }) => (source ? [globFor(source.file)] : [])));
  const narrowed = globs.filter((glob) => declaring.has(glob));
  if (packs.length === 0) return [];
  if (narrowed.length === globs.length) return globs;
  // Packs may be declared in one folder and registered from another.
  const rest = await catalogOf(root, narrowed);
  return JSON.stringify([rest.packs, rest.pipelines]) === JSON.stringify([packs, pipelines]) ? narrowed : globs;
}

/** Globs for the source that registers packs; empty where there is none. */
export async function detectSource(root: string, files: readonly string[]): Promise<string[]> {
  const shipped = files.filter((file) => isSourceFile(file) && !NOT_SHIPPED.test(file));
  const found: string[] = [];
  for (const sameType of groupBy(shipped, extname).values()) {
    found.push(...(await narrow(root, [...new Set(sameType.map(globFor))])));
  }
  return withExclusions(root, found);
}

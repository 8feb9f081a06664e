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

export interface DetectedSource {
  /** Empty where no source registers a pack. */
  globs: string[];
  /** The files that declare the packs and pipelines. */
  declaring: string[];
}

/** Of the globs of one file type, those that matter to the catalog. */
async function narrow(root: string, globs: string[]): Promise<DetectedSource> {
  const { packs, pipelines } = await catalogOf(root, globs);
  if (packs.length === 0) return { globs: [], declaring: [] };
  const declaring = [...packs, ...pipelines].flatMap(({ source }) => source?.file ?? []);
  const needed = new Set(declaring.map(globFor));
  const narrowed = globs.filter((glob) => needed.has(glob));
  if (narrowed.length === globs.length) return { globs, declaring };
  // Packs may be declared in one folder and registered from another.
  const rest = await catalogOf(root, narrowed);
  const isEnough = JSON.stringify([rest.packs, rest.pipelines]) === JSON.stringify([packs, pipelines]);
  return { globs: isEnough ? narrowed : globs, declaring };
}

export async function detectSource(root: string, files: readonly string[]): Promise<DetectedSource> {
  const shipped = files.filter((file) => isSourceFile(file) && !NOT_SHIPPED.test(file));
  const found: DetectedSource[] = [];
  for (const sameType of groupBy(shipped, extname).values()) {
    found.push(await narrow(root, [...new Set(sameType.map(globFor))]));
  }
  const globs = found.flatMap((source) => source.globs);
  return { globs: withExclusions(root, globs), declaring: found.flatMap((source) => source.declaring) };
}

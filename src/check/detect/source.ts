import { extname } from 'node:path';
import { escapePath } from 'tinyglobby';
import { findFiles } from '../../base/globs.js';
import type { Catalog, Extractor } from '../../catalog/model.js';
import { isSourceFile } from '../../extract/source-files.js';
import { withExclusions } from './folders.js';
import type { Package } from './packages.js';
import type { ProjectFiles } from './project-files.js';

export interface Search {
  files: ProjectFiles;
  extract: Extractor;
  /** Find the fewest globs, for a config that is kept. That reads the source once more. */
  tidy?: boolean;
}

export interface Source {
  /** Relative to the project's root. */
  globs: string[];
  catalog: Catalog;
}

export type ReadPackage = Package & { source: Source };

export const hasPacks = ({ source }: ReadPackage): boolean => source.catalog.packs.length > 0;

export const declaringFiles = ({ packs, pipelines }: Catalog): string[] =>
  [...packs, ...pipelines].flatMap(({ source }) => source?.file ?? []);

/** A whole top folder of its package, so that a pack in a new file is found without a change to the config. */
function globFor(file: string, folder: string): string {
  const [top, ...rest] = file.slice(folder.length).split('/');
  return escapePath(folder) + (rest.length === 0 ? `*${extname(file)}` : `${escapePath(top!)}/**/*${extname(file)}`);
}

/** Reads the code that the globs stand for just as the check will, so that the check need not read it again. */
async function read(
  { files, extract }: Search,
  code: readonly string[],
  globOf: (file: string) => string,
): Promise<Source> {
  const globs = withExclusions(files, [...new Set(code.map(globOf))], code, isSourceFile);
  return { globs, catalog: (await extract(files.root, findFiles(files.root, globs))).catalog };
}

/** Reads the code of packages together. The globs are those that matter to the catalog, or all where that is the same. */
export async function readSource(search: Search, packages: readonly Package[]): Promise<Source> {
  const globs = new Map(
    packages.flatMap(({ folder, code, name }) =>
      code.map((file) => [file, name ? escapePath(file) : globFor(file, folder)]),
    ),
  );
  const globOf = (file: string): string => globs.get(file) ?? '';
  const whole = await read(search, [...globs.keys()], globOf);
  const { packs, unresolved } = whole.catalog;
  const needed = new Set(declaringFiles(whole.catalog).map(globOf));
  const hasNoise = unresolved.some(({ file }) => !needed.has(globOf(file)));
  if (packs.length === 0 || !(search.tidy || hasNoise)) return whole;

  // Packs may be declared in one folder and registered from another, and settings read in a third.
  const { prompts, resources, env, flags } = whole.catalog;
  for (const item of [prompts, resources, env, flags].flat()) if (item?.source) needed.add(globOf(item.source.file));
  const code = [...globs.keys()].filter((file) => needed.has(globOf(file)));
  if (code.length === 0 || code.length === globs.size) return whole;
  const part = await read(search, code, globOf);
  const declared = ({ catalog }: Source): string => JSON.stringify([catalog.packs, catalog.pipelines]);
  return declared(part) === declared(whole) ? part : whole;
}

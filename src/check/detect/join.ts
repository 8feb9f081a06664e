import { posix } from 'node:path';
import { groupBy } from '../../base/group-by.js';
import { foldersAbove } from './folders.js';
import { makesServer, type Package } from './packages.js';
import type { ProjectFiles } from './project-files.js';
import { declaringFiles, hasPacks, readSource, type ReadPackage, type Search } from './source.js';

/** Python takes these for the same name. */
const plainName = (name: string): string => name.toLowerCase().replaceAll('_', '-');

/** Whether a manifest names the other package: by the name that this gives itself, or else by its folder's. */
function dependsOn(files: ProjectFiles, user: Package, library: Package): boolean {
  if (user.folder === library.folder || user.ecosystem !== library.ecosystem) return false;
  const stated = library.manifests.map((file) => files.manifest(file).name).find(Boolean);
  const dependencies = user.manifests.flatMap((file) => files.manifest(file).dependencies);
  return dependencies.map(plainName).includes(plainName(stated ?? posix.basename(library.folder)));
}

function commonFolder(packages: readonly Package[]): string {
  return foldersAbove(packages[0]!.folder).findLast((folder) => packages.every((it) => it.folder.startsWith(folder)))!;
}

/**
 * A package that declares tools and makes no server is a part of each server that depends on it. Programs that have only
 * the tools of the same libraries, as one for each transport has, are one server.
 */
export async function joinLibraries(search: Search, packages: readonly ReadPackage[]): Promise<ReadPackage[]> {
  const { files } = search;
  if (packages.length === 1) return [...packages];
  const libraries = packages.filter((it) => hasPacks(it) && !makesServer(files, it));
  const partsOf = (user: Package): ReadPackage[] => libraries.filter((library) => dependsOn(files, user, library));
  const users = packages.filter((it) => partsOf(it).length > 0 && makesServer(files, it));
  const hasOwnPacks = ({ source, code }: ReadPackage): boolean =>
    declaringFiles(source.catalog).some((file) => code.includes(file));
  const keyOf = (user: ReadPackage): unknown =>
    hasOwnPacks(user)
      ? user
      : partsOf(user)
          .map(({ folder }) => folder)
          .join('\0');

  const joined: ReadPackage[] = [];
  for (const programs of groupBy(users, keyOf).values()) {
    const parts = [...programs, ...partsOf(programs[0])];
    joined.push({
      ecosystem: programs[0].ecosystem,
      folder: commonFolder(programs),
      manifests: programs.flatMap(({ manifests }) => manifests),
      code: programs.flatMap(({ code }) => code),
      source: await readSource(search, parts),
    });
  }
  const used = new Set(users.flatMap((user) => [user, ...partsOf(user)]));
  return [...packages.filter((it) => !used.has(it)), ...joined];
}

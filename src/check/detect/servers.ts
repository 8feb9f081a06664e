import { posix } from 'node:path';
import { groupBy } from '../../base/group-by.js';
import type { Unresolved } from '../../catalog/model.js';
import { languageOf } from '../../extract/source-files.js';
import { isServerCode, mentionsMcp } from './ecosystems.js';
import { folderOf, foldersAbove } from './folders.js';
import { findPackages, type Package } from './packages.js';
import type { ProjectFiles } from './project-files.js';
import { declaringFiles, readSource, type Search, type Source } from './source.js';

export interface FoundServer extends Package {
  /** One of the two is set. */
  source?: Source;
  unread?: Unresolved;
}

type ReadPackage = Package & { source: Source };

const hasPacks = ({ source }: FoundServer): boolean => Boolean(source?.catalog.packs.length);
const makesServer = (files: ProjectFiles, { code }: Package): boolean => code.some((file) => isServerCode(files, file));

const PACKAGE_NAME = /"name"\s*:\s*"([^"]+)"|^name\s*=\s*["']([^"']+)|^module (\S+)/m;

/** Whether a manifest names the other package: by the name that this gives itself, or else by its folder's. */
function dependsOn(files: ProjectFiles, user: Package, library: Package): boolean {
  if (user.folder === library.folder || user.ecosystem !== library.ecosystem) return false;
  const stated = library.manifests.map((file) => PACKAGE_NAME.exec(files.text(file))?.slice(1).find(Boolean));
  const name = stated.find(Boolean) ?? posix.basename(library.folder);
  const wordsOf = (file: string): string[] => files.text(file).split(/[\s"'<>=:,()[\]\\~^]+|\.\.\/|\.csproj/);
  return user.manifests.some((file) => wordsOf(file).includes(name));
}

function commonFolder(packages: readonly Package[]): string {
  return foldersAbove(packages[0]!.folder).findLast((folder) => packages.every((it) => it.folder.startsWith(folder)))!;
}

/**
 * A package that declares tools and makes no server is a part of each server that depends on it. Programs that have only
 * the tools of the same libraries, as one for each transport has, are one server.
 */
async function joinLibraries(search: Search, packages: readonly ReadPackage[]): Promise<ReadPackage[]> {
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

/** One manifest may serve several servers. Each then has a folder with a README, tools and a server of its own. */
async function splitByReadme(search: Search, whole: ReadPackage): Promise<ReadPackage[]> {
  const { files } = search;
  const withReadme = new Set(files.all.filter((file) => /(?:^|\/)readme\.\w+$/i.test(file)).map(folderOf));
  const partOf = (file: string): string =>
    foldersAbove(file).findLast((folder) => folder.length > whole.folder.length && withReadme.has(folder)) ??
    whole.folder;
  const declaring = new Set(declaringFiles(whole.source.catalog).map(partOf));
  if (declaring.size < 2) return [whole];
  const parts = Array.from(groupBy(whole.code, partOf), ([folder, code]) => ({ ...whole, folder, code }));
  const servers = parts.filter(({ folder }) => declaring.has(folder));
  if (!servers.every((part) => makesServer(files, part))) return [whole];
  const split: ReadPackage[] = [];
  for (const part of servers) split.push({ ...part, source: await readSource(search, [part]) });
  return split;
}

/** Why a package that is plainly a server gave no tools. Undefined for one that is no server. */
function whyUnread(files: ProjectFiles, found: FoundServer): Unresolved | undefined {
  const { source, manifests, code, ecosystem } = found;
  if (source)
    return source.catalog.unresolved[0] && makesServer(files, found) ? source.catalog.unresolved[0] : undefined;
  const manifest = manifests.find((file) => mentionsMcp(files.text(file)));
  const offersTools = (text: string): boolean => mentionsMcp(text) && /server/i.test(text) && /tool/i.test(text);
  if (!manifest || !(makesServer(files, found) || code.some((file) => offersTools(files.text(file))))) return undefined;
  return { file: manifest, line: 1, reason: `it is written in ${ecosystem.language}, which packdocs cannot read` };
}

/** A launcher finds only the tools of the server that it starts, and an application may have tools for a model of its own. */
function isServerAmong(files: ProjectFiles, found: ReadPackage, all: readonly ReadPackage[]): boolean {
  const others = all.filter((other) => other !== found);
  const declaring = declaringFiles(found.source.catalog);
  const isBorrowed = (file: string): boolean => others.some(({ code }) => code.includes(file));
  const isOfMcp = (it: ReadPackage): boolean =>
    it.source.catalog.packs.some(({ kind }) => kind === 'pack') ||
    [...it.manifests, ...declaringFiles(it.source.catalog)].some((file) => mentionsMcp(files.text(file))) ||
    makesServer(files, it);
  return others.length === 0 || (!declaring.every(isBorrowed) && (isOfMcp(found) || !others.some(isOfMcp)));
}

/** The servers among some files of the project, all of which lie in the folder `base`. */
export async function findServers(search: Search, base: string, among: readonly string[]): Promise<FoundServer[]> {
  const { files } = search;
  const [read, foreign]: [ReadPackage[], Package[]] = [[], []];
  for (const found of findPackages(files, base, among)) {
    if (!found.code.some(languageOf)) foreign.push(found);
    else read.push(...(await splitByReadme(search, { ...found, source: await readSource(search, [found]) })));
  }
  const joined = await joinLibraries(search, read);
  const servers = joined.filter(hasPacks).filter((found, _, all) => isServerAmong(files, found, all));
  const unread = [...foreign, ...joined.filter((found) => !hasPacks(found))].flatMap((found) => {
    const reason = whyUnread(files, found);
    return reason ? [{ ...found, source: undefined, unread: reason }] : [];
  });
  return [...servers, ...unread];
}

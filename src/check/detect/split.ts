import { posix } from 'node:path';
import { groupBy } from '../../base/group-by.js';
import { isServerCode } from './ecosystems.js';
import { folderOf, foldersAbove } from './folders.js';
import { makesServer, type Package } from './packages.js';
import type { ProjectFiles } from './project-files.js';
import { declaringFiles, readSource, type ReadPackage, type Search } from './source.js';

const STARTS_SERVER = /\b(?:mcp|server|app|uvicorn)\w*\.(?:run\w*|connect|start)\(|\bServeStdio\(|\bstdio_server\(/i;
const ENTRY_POINT = /^(?:_*main_*|index|server|app|mcp[_-]server)$/;

/** Folders that each have a README, tools and a server of their own. */
function partsByReadme(files: ProjectFiles, whole: ReadPackage): Package[] {
  const withReadme = new Set(files.all.filter((file) => /(?:^|\/)readme\.\w+$/i.test(file)).map(folderOf));
  const partOf = (file: string): string =>
    foldersAbove(file).findLast((folder) => folder.length > whole.folder.length && withReadme.has(folder)) ??
    whole.folder;
  const declaring = new Set(declaringFiles(whole.source.catalog).map(partOf));
  const parts = [...groupBy(whole.code, partOf)].flatMap(([folder, code]) =>
    declaring.has(folder) ? { ...whole, folder, code } : [],
  );
  return parts.length > 1 && parts.every((part) => makesServer(files, part)) ? parts : [];
}

/** Files that each declare tools, make a server and start it. */
function partsByProgram(files: ProjectFiles, whole: ReadPackage): Package[] {
  const declaring = [...new Set(declaringFiles(whole.source.catalog))];
  const isProgram = (file: string): boolean => isServerCode(files, file) && STARTS_SERVER.test(files.text(file));
  if (declaring.length < 2 || !declaring.every(isProgram)) return [];
  return declaring.map((file) => {
    const { name } = posix.parse(file);
    return { ...whole, folder: folderOf(file), code: [file], name: ENTRY_POINT.test(name) ? undefined : name };
  });
}

const namesIn = (packages: readonly ReadPackage[]): string[] =>
  packages.flatMap(({ source }) => source.catalog.packs.map(({ name }) => name));

/** One manifest may serve several servers. Gives those, or else the package itself. */
export async function splitPackage(search: Search, whole: ReadPackage): Promise<ReadPackage[]> {
  const byReadme = partsByReadme(search.files, whole);
  const parts: ReadPackage[] = [];
  for (const part of byReadme.length > 0 ? byReadme : partsByProgram(search.files, whole)) {
    parts.push({ ...part, source: await readSource(search, [part]) });
  }
  // Parts that are mounted in one server get other names there, and variants of one program repeat its names.
  const [apart, together] = [namesIn(parts), namesIn([whole])];
  const areVariants = byReadme.length === 0 && apart.length > together.length * 1.25;
  return together.every((name) => apart.includes(name)) && parts.length > 0 && !areVariants ? parts : [whole];
}

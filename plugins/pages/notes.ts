import { join, relative } from 'node:path';
import { findFiles } from '../../src/base/globs.js';
import { didYouMean } from '../../src/base/nearest.js';
import { isInside, relativePath } from '../../src/base/paths.js';
import type { Edition } from '../versions/editions.js';
import type { Version } from '../versions/version.js';

export interface NoteFolders {
  siteDir: string;
  docs: string;
  notes: string;
}

/** By the pack's name or the pipeline's id, which may have its server's as a folder before it. */
export function notesOf({ siteDir, docs, notes }: NoteFolders, version?: Version): Map<string, string> {
  // Docusaurus freezes the notes that lie in the docs along with them.
  if (version && (version.instance !== undefined || !isInside(docs, notes))) return new Map();
  const folder = version ? join(siteDir, 'versioned_docs', `version-${version.name}`, relative(docs, notes)) : notes;
  return new Map(findFiles(folder, ['**/*.{md,mdx}']).map((file) => [file.replace(/\.mdx?$/, ''), join(folder, file)]));
}

/** The notes that extend no page. The edition is that of a whole catalog. */
export function strayNotes(folders: NoteFolders, { version, catalog, config }: Edition): string[] {
  const subjects = [...catalog.packs, ...catalog.pipelines.map(({ id, server }) => ({ name: id, server }))];
  const names = new Set(subjects.flatMap(({ name, server }) => (server ? [name, `${server}/${name}`] : [name])));
  return [...notesOf(folders, version)]
    .filter(([name]) => !names.has(name))
    .map(([name, path]) => {
      const place = `${relativePath(config.root, path)}:1`;
      return `${place}: There is no pack or pipeline "${name}".${didYouMean(name, names)}`;
    });
}

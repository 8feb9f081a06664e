import { join } from 'node:path';
import { findFiles } from '../../src/base/globs.js';
import { didYouMean } from '../../src/base/nearest.js';
import { relativePath } from '../../src/base/paths.js';
import type { CheckResult } from '../../src/check/check.js';

interface Notes {
  /** Modules to import, by the pack's name or the pipeline's id. */
  files: Map<string, string>;
  faults: string[];
}

/** Hand-written notes, each named after the pack or pipeline whose page it extends. */
export function readNotes(siteDir: string, folder: string, { catalog, config }: CheckResult): Notes {
  const names = new Set([...catalog.packs.map(({ name }) => name), ...catalog.pipelines.map(({ id }) => id)]);
  const notes: Notes = { files: new Map(), faults: [] };
  for (const file of findFiles(folder, ['**/*.{md,mdx}'])) {
    const [name, path] = [file.replace(/\.mdx?$/, ''), join(folder, file)];
    // Aliased, because the path of a route's module is published with the site.
    if (names.has(name)) notes.files.set(name, `@site/${relativePath(siteDir, path)}`);
    else {
      const place = `${relativePath(config.root, path)}:1`;
      notes.faults.push(`${place}: There is no pack or pipeline "${name}".${didYouMean(name, names)}`);
    }
  }
  return notes;
}

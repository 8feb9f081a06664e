import { FileError } from '../../base/errors.js';
import { findFiles } from '../../base/globs.js';
import { relativePath } from '../../base/paths.js';
import { readTextFile } from '../../base/text-file.js';
import type { Config } from '../../config/load.js';
import type { Doc } from '../doc.js';
import { readFrontMatter } from '../document/front-matter.js';
import { isManifest } from './manifests.js';

const FILES = [
  '{server.json,manifest.json,smithery.yaml,smithery.yml}',
  '{mcpb,dxt,.mcp}/{manifest,server}.json',
  '{.claude/,.agents/,}skills/**/SKILL.md',
  '.claude/{commands,agents}/**/*.md',
];

/** The manifests and skills of a server that are not among its docs. Only `readManifests` reads them. */
export function filesBesideDocs({ root, home, docs: globs }: Config, docs: readonly Doc[]): Doc[] {
  const known = new Set(docs.map(({ source }) => source.file));
  const exclusions = home === root ? globs.filter((glob) => glob.startsWith('!')) : [];
  return findFiles(home, [...FILES, ...exclusions]).flatMap((path): Doc[] => {
    const file = relativePath(root, `${home}/${path}`);
    try {
      const source = known.has(file) ? undefined : readTextFile(root, file);
      const frontMatter = source && !isManifest(file) ? readFrontMatter(source).frontMatter : undefined;
      return source
        ? [{ source, frontMatter, syntax: 'text', blocks: [], gaps: [], partials: [], isHistory: false }]
        : [];
    } catch (error) {
      // No config names this file, so that it cannot be read fails no check.
      if (error instanceof FileError) return [];
      throw error;
    }
  });
}

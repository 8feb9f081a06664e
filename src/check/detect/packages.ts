import { groupBy } from '../../base/group-by.js';
import { isSourceFile, languageOf } from '../../extract/source-files.js';
import { ecosystemOf, isManifest, isServerCode, mentionsMcp, type Ecosystem } from './ecosystems.js';
import { folderOf, foldersAbove } from './folders.js';
import type { ProjectFiles } from './project-files.js';
import { unshippedFolders } from './shipped.js';

/** The shipped code of one language under one manifest. */
export interface Package {
  folder: string;
  ecosystem: Ecosystem;
  manifests: string[];
  code: string[];
  /** Set where it is one file, and goes by that file's name. */
  name?: string;
}

export const makesServer = (files: ProjectFiles, { code }: Package): boolean =>
  code.some((file) => isServerCode(files, file));

/** The manifest by which a package has to do with MCP. */
export const mcpManifestOf = (files: ProjectFiles, { manifests }: Package): string | undefined =>
  manifests.find((file) => mentionsMcp(Object.values(files.manifest(file)).join()));

const IN_TESTS = /(?:^|\/)(?:tests?|spec)\//i;

const isCode = (file: string): boolean =>
  languageOf(file) ? isSourceFile(file) : ecosystemOf(file) !== undefined && !IN_TESTS.test(file);

/** Code belongs to the nearest manifest of its own language. Where there is none, it belongs to the nearest of any. */
export function findPackages(files: ProjectFiles, base: string, among: readonly string[]): Package[] {
  const unshipped = unshippedFolders(files, base);
  const manifestsIn = groupBy(among.filter(isManifest), folderOf);
  const code = among.filter(
    (file) => isCode(file.slice(base.length)) && !unshipped(file) && !/(^|\/)\./.test(file.slice(base.length)),
  );

  return [...groupBy(code, ecosystemOf)].flatMap(([ecosystem, ofLanguage]) => {
    const manifestsOf = (folder: string): string[] =>
      manifestsIn.get(folder)?.filter((file) => ecosystem!.manifest.test(file)) ?? [];
    const packageOf = (file: string): string => {
      const above = foldersAbove(file);
      return (
        above.findLast((folder) => manifestsOf(folder).length > 0) ??
        above.findLast((folder) => manifestsIn.has(folder)) ??
        base
      );
    };
    return Array.from(groupBy(ofLanguage, packageOf), ([folder, own]) => ({
      folder,
      ecosystem: ecosystem!,
      manifests: manifestsOf(folder),
      code: own,
    }));
  });
}

import { isManifest, isServerCode } from './ecosystems.js';
import { foldersAbove } from './folders.js';
import type { ProjectFiles } from './project-files.js';

const named = (names: string): RegExp => new RegExp(`(?:^|/)(?:${names})/$`, 'i');

const NEVER = named(
  '\\.[^/]+|vendor|third[_-]party|dist|testdata|_*fixtures?_*|e2e|(?:e2e|integration|smoke|unit)[_-]tests?|mocks?|bench(?:marks?)?|venv|site-packages|_(?:legacy|old|archived?)',
);
/** Deeper in a package, these are as likely to be a part of its code. */
const NOT_AT_THE_TOP = named(
  'build|out|target|obj|docs?|website|scripts|specs?|test[-_](?:repos?|data|projects?)|archive[ds]?|backups?|experiments|prototypes',
);
const SHOWCASE = named('_?examples?|samples?|demos?|playground|tutorials?');
const TEMPLATE = named('_?templates?|starters?|scaffold(?:s|ing)?|boilerplates?|skeletons?');
/** Here a folder is named for a group of tools. */
const AMONG_TOOLS = /(?:^|\/)tools\//i;
/** Here it is a part of a name such as `com.example.demo`. */
const IN_JVM_PACKAGE = /(?:^|\/)src\/\w+\/(?:java|kotlin)\//;

/**
 * Gives the outermost folder above a file whose content the project does not ship: a library's, an example or a
 * template. The folders down to `base` were chosen by the user, and do not count.
 */
export function unshippedFolders(files: ProjectFiles, base: string): (file: string) => string | undefined {
  const tops = new Set([base, ...files.all.filter(isManifest).map((file) => foldersAbove(file).at(-1)!)]);
  const isProject = (folder: string): boolean =>
    files.all.some((file) => file.startsWith(folder) && (isManifest(file) || isServerCode(files, file)));

  function isUnshipped(folder: string, parent: string): boolean {
    if (IN_JVM_PACKAGE.test(parent)) return false;
    if (NEVER.test(folder) || (tops.has(parent) && NOT_AT_THE_TOP.test(folder))) return true;
    if (SHOWCASE.test(folder)) return !AMONG_TOOLS.test(parent) || tops.has(folder);
    // A server may well have tools that are about templates.
    return TEMPLATE.test(folder) && (tops.has(parent) || isProject(folder));
  }

  const known = new Map<string, boolean>();
  return (file) =>
    foldersAbove(file).find((folder, depth, above) => {
      if (folder.length <= base.length) return false;
      if (!known.has(folder)) known.set(folder, isUnshipped(folder, above[depth - 1]!));
      return known.get(folder);
    });
}

import { escapePath } from 'tinyglobby';

const PAGES = '**/*.{md,mdx}';
const IS_PAGE = /\.mdx?$/i;

const TOP_PAGE =
  /^(?!licen[cs]e|notice|code.of.conduct|security|contribut|authors|third.party)[^/]+\.mdx?$|^readme(\.txt|\.rst)?$/i;
const LLMS_TXT = /^(?:(?:website|site|docs)\/)?(?:static\/|public\/)?llms\.txt$/;
const DOCS_FOLDER = /^(?:(?:website|site|www)\/)?(?:docs?|documentation|blog|skills|guides?|wiki)\//i;

const HISTORY_FOLDER =
  /^(?:.*?\/)??(?:adrs?|decisions|rfcs?|proposals|plans|archived?|changelogs?|releases?|release-notes|versioned_docs|blog)\//i;
const HISTORY_PAGE =
  /(?:^|\/)(?:change.?log|changes|history|news|releases?|release.notes|milestones|roadmap|tasks|todo|migrat\w+|upgrad\w+)(?:[._-][\w.-]+)?\.mdx?$/i;
/** Here a page or a folder is named for its tool, and a tool may well be about blogs, tasks or releases. */
const ABOUT_TOOLS = /(?:^|\/)(?:reference|api|tools|packs|skills)\//i;

const unique = (globs: string[]): string[] => [...new Set(globs)];

/** In a repository of several packages, the tools are documented beside their source. */
function isReadmeOf(declaring: readonly string[], file: string): boolean {
  const [, folder] = /^(.+\/)readme\.mdx?$/i.exec(file) ?? [];
  return folder !== undefined && declaring.some((source) => source.startsWith(folder));
}

/** The pages at the top, the usual folders of docs, and each README above a file that declares a pack. */
export function detectDocs(files: readonly string[], declaring: readonly string[]): string[] {
  const pages = files.filter((file) => TOP_PAGE.test(file) || LLMS_TXT.test(file) || isReadmeOf(declaring, file));
  const folders = files.flatMap((file) => (IS_PAGE.test(file) && DOCS_FOLDER.exec(file)) || []);
  return unique([...pages.map((page) => escapePath(page)), ...folders.map((folder) => folder + PAGES)]);
}

/** Among the docs, the folders and pages that are by their names about the past or the future. */
export function detectHistory(docs: readonly string[]): string[] {
  return unique(
    docs.flatMap((file) => {
      const [folder] = HISTORY_FOLDER.exec(file) ?? [];
      if (ABOUT_TOOLS.test(folder ?? file)) return [];
      return folder ? `${escapePath(folder)}**` : HISTORY_PAGE.test(file) ? escapePath(file) : [];
    }),
  );
}

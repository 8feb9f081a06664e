import { extname } from 'node:path';

export type PageSyntax = 'markdown' | 'mdx' | 'rst' | 'text';

const SYNTAX_OF: Partial<Record<string, PageSyntax>> = {
  md: 'markdown',
  markdown: 'markdown',
  mdown: 'markdown',
  mkd: 'markdown',
  mdc: 'markdown',
  mdx: 'mdx',
  rst: 'rst',
};

/** Formats that have headings, lists and tables, which plain text does not show. */
const UNREAD_FORMAT_OF: Partial<Record<string, string>> = {
  adoc: 'AsciiDoc',
  asciidoc: 'AsciiDoc',
  org: 'Org',
  textile: 'Textile',
  tex: 'LaTeX',
  html: 'HTML',
  htm: 'HTML',
  ipynb: 'a notebook',
  wiki: 'wiki markup',
  mediawiki: 'wiki markup',
  pod: 'Pod',
  rdoc: 'RDoc',
};

/** What a search for docs takes. AsciiDoc is among them so that it is reported, not passed over. */
const PAGE_EXTENSIONS = [...Object.keys(SYNTAX_OF), 'adoc', 'asciidoc'];

const extensionOf = (file: string): string => extname(file).slice(1).toLowerCase();

export const isPage = (file: string): boolean => PAGE_EXTENSIONS.includes(extensionOf(file));

/** By the extension alone. A site's generator may read a Markdown file as MDX. */
export const syntaxOf = (file: string): PageSyntax => SYNTAX_OF[extensionOf(file)] ?? 'text';

export const unreadFormatOf = (file: string): string | undefined => UNREAD_FORMAT_OF[extensionOf(file)];

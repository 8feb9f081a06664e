/** A glob that matches its letters in either case. */
const inAnyCase = (glob: string): string => glob.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

const MARKDOWN = inAnyCase('{md,mdx,markdown}');

/** The Markdown files in a folder, however their names are spelled. */
export const MARKDOWN_GLOB = `**/*.${MARKDOWN}`;

/** A config that names no docs holds this very list. */
export const DEFAULT_DOCS = [`${inAnyCase('readme')}.${MARKDOWN}`, `docs/${MARKDOWN_GLOB}`];

import { escapeRegExp } from '../../base/wildcard.js';
import type { Doc } from '../../claims/doc.js';
import type { Server } from './catalogs.js';

/** A name that is also an everyday word counts only where it is marked up, stands alone, or is called a server. */
function isNamedIn(text: string, name: string): boolean {
  const word = escapeRegExp(name);
  const pattern = /[-_]/.test(name)
    ? `(?<![\\w-])${word}(?![\\w-])`
    : `(?:^|[\`*[|/]) *${word} *(?:$|[\`*\\]|/):])|\\b${word}(?: mcp)? server\\b`;
  return new RegExp(pattern, 'i').test(text);
}

/** The one server that a line names or, where it names none, that the heading above it names. */
export function serverNamedAt({ source, blocks }: Doc, line: number, servers: readonly Server[]): Server | undefined {
  const namedIn = (text: string): Server[] => servers.filter(({ config }) => isNamedIn(text, config.name!));
  const heading = blocks.findLast((block) => block.type === 'heading' && block.passage.token(0, 0).span.line <= line);
  const onLine = namedIn(source.lineText(line));
  // The title of a page is the project's name, which one of its servers may have too.
  const named =
    onLine.length > 0 || heading?.type !== 'heading' || heading.depth === 1 ? onLine : namedIn(heading.passage.text);
  return named.length === 1 ? named[0] : undefined;
}

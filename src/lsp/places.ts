import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Range } from 'vscode-languageserver';
import type { Span } from '../base/text-file.js';
import type { SourceLocation } from '../catalog/model.js';
import { atLine } from '../verdicts/model.js';

export const uriOf = (root: string, file: string): string => pathToFileURL(resolve(root, file)).href;

/** Both count UTF-16 units, the protocol from 0. */
export function rangeOf({ line, column, endLine, endColumn }: Span): Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}

export function locationOf(root: string, place: SourceLocation): Location {
  return { uri: uriOf(root, place.file), range: rangeOf(atLine(place)) };
}

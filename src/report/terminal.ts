import { styleText } from 'node:util';

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green';
export type Paint = (style: Style, text: string) => string;

/** Text of the same length that cannot move the cursor, recolour or reorder what follows, or start a line. */
export function withoutControls(text: string): string {
  return text.replace(/[\t\r\n\u2028\u2029]/g, ' ').replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** A CI runner obeys a line of its log that starts with `::`, however indented, or that holds `##[` or `##vso[`. */
export function withoutCommands(text: string): string {
  return text.replace(/^([^\S\n]*)::/gm, '$1\\::').replace(/(##(?:vso)?)\[/g, '$1\\[');
}

/** Text from a doc, a registry or a server, as one line that does nothing to a terminal or to a CI runner. */
export function printable(text: string): string {
  return withoutCommands(withoutControls(text));
}

/** The same for a message whose lines are meant to stay lines. */
export function printableLines(text: string): string[] {
  return text.split(/\r?\n/).map(printable);
}

export function wantsColor({ NO_COLOR, FORCE_COLOR, TERM } = process.env): boolean {
  if (NO_COLOR) return false;
  return FORCE_COLOR === undefined ? process.stdout.isTTY && TERM !== 'dumb' : FORCE_COLOR !== '0';
}

export function painter(color: boolean): Paint {
  return (style, text) => (color ? styleText(style, text, { validateStream: false }) : text);
}

// Shell text ─▶ commands, as words that know their place.
import { parse, type ParseEntry } from 'shell-quote';
import { matchesOf } from '../../base/matches.js';
import type { Passage, Range, Token } from '../document/passage.js';

/** Most lines of a manual, and never a launch. Splitting them would cost more than all the others. */
const EVERYDAY =
  /^\s*(?:[^\w\s./~$%"'_]|"[^"]*":|$|(?:curl|git|gh|make|kubectl|helm|echo|cat|cd|ls|jq|grep|head|tail|docker (?!run)\w+)(?:\s|$))/;

const isEveryday = (line: string): boolean =>
  line.startsWith('#') || line.split(/[&|;]/).every((command) => EVERYDAY.test(command));

const blank = (text: string): string => ' '.repeat(text.length);

/** Takes out what docs add to a command, and keeps every character in its place. */
function plain(text: string): string {
  return text
    .replace(/[\\^`] ?\n/g, blank)
    .replace(/^[ \t]*(?:\$|>|%|PS>) /gm, blank)
    .replace(/<[\w][^<>\n]{0,60}>/g, (placeholder) => '_'.repeat(placeholder.length))
    .replace(/\[(?=-)|\](?<=\[-[^[\]\n]{1,80}\])/g, ' ')
    .replace(/\\(?=\w)/g, '/');
}

function entriesOf(line: string): ParseEntry[] {
  try {
    return parse(line, (name) => `$${name}`);
  } catch {
    // A substitution that is not closed: no shell would run this line.
    return [];
  }
}

/** Of a block of code, or of one code span, in which the end of a line is a space. */
export function commandsIn(passage: Passage, isWanted: (line: string) => boolean, span?: Range): Token[][] {
  const { start, end } = span ?? passage.range;
  const written = passage.text.slice(start, end);
  const text = plain(span ? written.replaceAll('\n', ' ') : written);
  const commands: Token[][] = [];
  for (const { index, 0: line } of matchesOf(/\S.*/g, text)) {
    if (!isWanted(line) || isEveryday(line)) continue;
    let cursor = 0;
    commands.push([]);
    for (const entry of entriesOf(line)) {
      const word = typeof entry === 'string' ? entry : 'pattern' in entry ? entry.pattern : undefined;
      if (word === undefined) {
        commands.push([]);
        continue;
      }
      // A word that quotes or variables have changed is found by its start.
      cursor = Math.max(cursor, line.indexOf(/^[\w@./:-]*/.exec(word)![0], cursor));
      const at = start + index + cursor;
      commands.at(-1)!.push({ text: word, span: passage.token(at, Math.min(end, at + word.length)).span });
      cursor += /^[\w@./:-]*/.exec(word)![0].length;
    }
  }
  return commands.filter((words) => words.length > 0);
}

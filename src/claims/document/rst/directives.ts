import type { Reading } from '../tags.js';
import { cut, dedent, endOfRun, isBlank, rangeOfLines, trimmed, withoutBlankEnds, type Line } from './lines.js';
import { listAt } from './lists.js';
import { csvCells, type Rows } from './tables.js';

/** What a directive can send its content to. */
export interface BlockSink {
  reading: Reading;
  blocks(lines: readonly Line[]): void;
  code(lines: readonly Line[], start: number, language: string): void;
  table(rows: Rows): void;
}

const DIRECTIVE = /^\.\. +([\w:-]+?) ?::(?: +|$)/;

const CODE = /^(?:code|code-block|sourcecode|parsed-literal)$/;
/** Their text starts on the directive's own line. */
const NOTE = /^(?:attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo)$/;
const TITLED =
  /^(?:admonition|topic|sidebar|dropdown|card|(?:group-)?tab(?:-item)?|deprecated|version(?:added|changed|removed))$/;
const WRAPPER = /^(?:container|compound|table|tabs|tab-set|only|rst-class|hlist|glossary|epigraph)$/;
/** These hold nothing that the page's writer says about the project. */
const SILENT =
  /^(?:toctree|contents|index|meta|highlight|image|figure|math|literalinclude|(?:current)?module|auto\w+)$/;

function listRows(body: readonly Line[]): Rows {
  const itemsOf = (lines: readonly Line[]): Line[][] =>
    (lines.length > 0 ? listAt(lines, 0)?.items : undefined)?.map((item) => item.body) ?? [];
  return itemsOf(body).map((row) => itemsOf(withoutBlankEnds(row)));
}

/** Sends a block that starts with two dots. One that is no directive is a comment, a target or a footnote. */
export function emitDirective([first, ...rest]: readonly Line[], sink: BlockSink): void {
  const [opening, written] = DIRECTIVE.exec(first!.text) ?? [];
  if (opening === undefined) return;
  const { listener, include, report } = sink.reading;
  const [name, argument, content] = [written!.toLowerCase(), cut(first!, opening.length), dedent(rest)];
  const bodyStart = /^:[\w-]+:(?: |$)/.test(content[0]?.text ?? '')
    ? endOfRun(content, 0, (line) => !isBlank(line))
    : 0;
  const [options, body] = [content.slice(0, bodyStart), withoutBlankEnds(content.slice(bodyStart))];
  const at = rangeOfLines([first!]);

  if (CODE.test(name)) sink.code(dedent(body), at.start, argument.text.toLowerCase());
  else if (WRAPPER.test(name)) sink.blocks(body);
  else if (name === 'rubric') sink.blocks([argument]);
  else if (name === 'list-table') sink.table(listRows(body));
  else if (name === 'csv-table') {
    const header = options
      .filter(({ text }) => text.startsWith(':header:'))
      .map((line) => cut(line, ':header:'.length));
    sink.table([...header, ...body].filter((line) => !isBlank(line)).map((line) => csvCells(trimmed(line))));
  } else if (/^(?:md)?include$/.test(name) && options.length === 0) include(argument.text, at);
  else if (NOTE.test(name) || TITLED.test(name)) {
    const title = TITLED.test(name) ? rangeOfLines([argument]) : undefined;
    listener.openLabel({ key: name, kind: name.includes('tab') ? 'tab' : name, title });
    sink.blocks(title ? body : [argument, ...content.slice(bodyStart)]);
    listener.closeLabel(name);
  } else {
    if (!SILENT.test(name)) report(at.start, { token: name, reason: 'what this directive shows is not read' });
    listener.unread(at);
    listener.close('p', at);
  }
}

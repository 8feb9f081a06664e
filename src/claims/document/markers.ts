import type { Range } from './passage.js';
import { blank } from './safeguards.js';
import { labelOfTag, type LabelOpening } from './tags.js';

/** What a line means that a site's generator reads, and Markdown itself does not know. */
type Meaning =
  /** `indents` tells that the label holds what is indented under it, and has no closing line. */
  | { type: 'open'; label: LabelOpening; indents?: boolean }
  | { type: 'close'; key: string }
  | { type: 'include'; path: string };

export type Marker = Meaning & Range;

/** An item that holds an empty heading. It has the parser read what is indented by four spaces as Markdown. */
export const STAND_IN = '1)  #';

type Groups = Partial<Record<string, string>>;
type Form = [RegExp, (groups: Groups, title: Range | undefined, line: string, offset: number) => Meaning];

const opens =
  (key: string, indents = false): Form[1] =>
  ({ kind = 'tab' }, title) => ({ type: 'open', label: { key, kind, title }, indents });
const includes: Form[1] = ({ path }) => ({ type: 'include', path: path! });

const TEMPLATE_TAG = '(?<name>hint|tabs?|callout|alert|notice|details|expand)';

const FORMS: Form[] = [
  // MkDocs
  [/^(?:!!!|\?\?\?\+?) ?(?<kind>[a-z][\w-]*)(?: [\w-]+)*(?: +"(?<title>.*)")?$/di, opens('indent', true)],
  [/^===[!+]{0,2} +"(?<title>.*)"$/d, opens('indent', true)],
  [/^\/{3,} ?(?<kind>[a-z][\w-]*)(?: *\| *(?<title>.*))?$/d, opens('/')],
  [/^\/{3,}$/, () => ({ type: 'close', key: '/' })],
  [/^-+8<-+ +["'](?<path>[^"']+)["']$/, includes],
  [/^\{%-? *include(?:-markdown|_relative)? +["']?(?<path>[^"'\s]+)["']? *-?%\}$/, includes],
  // Docusaurus, VitePress and MyST
  [/^:{3,} ?\{?(?<kind>[a-z][\w-]*)\[(?<title>.*)\](?:\{.*\})?$/di, opens(':')],
  [/^:{3,} ?\{?(?<kind>[a-z][\w-]*)(?:\}|\{.*\})?(?: +(?<title>\S.*))?$/di, opens(':')],
  [/^:{3,}$/, () => ({ type: 'close', key: ':' })],
  // GitBook and Hugo
  [new RegExp(`^\\{\\{?[%<] *(?:end|/)${TEMPLATE_TAG} *[%>]\\}\\}?$`), ({ name }) => ({ type: 'close', key: name! })],
  [
    new RegExp(`^\\{\\{?[%<] *${TEMPLATE_TAG}(?: [^{}]*)?[%>]\\}\\}?$`),
    ({ name }, _title, line, offset) => ({ type: 'open', label: labelOfTag(name!, line, offset) }),
  ],
];

/** A comment, or a line that starts like a fence, a marker or a heading with attributes. */
const CANDIDATE =
  /^[ \t]*(?:<!--[^]*?(?:-->|(?![^]))|\{\/\*[^]*?(?:\*\/|(?![^])))|^(?<prefix>[ \t>]*(?:(?:[-*+]|\d+[.)]) +(?=[`~]))?)(?<line>(?:```|~~~|:::|!!!|\?\?\?|===|\/\/\/|\{\{?[%<]|-+8<|#{1,6} .*\}).*)/gm;
const LONGEST_MARKER = 1000;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})\s*(.*)/;
const HEADING_ATTRIBUTES = /\\?\{:? ?#[^{}]+\}$/;

function meaningOf(line: string, offset: number): Meaning | undefined {
  for (const [pattern, read] of FORMS) {
    const match = pattern.exec(line);
    if (!match) continue;
    const title = match.indices?.groups?.title;
    return read(match.groups ?? {}, title && { start: offset + title[0], end: offset + title[1] }, line, offset);
  }
  return undefined;
}

/** The lines outside code and comments that may be markers. Docusaurus takes the fences off an `mdx-code-block`. */
function* candidatesIn(text: string, from: number): Iterable<{ line: string; start: number; isUnwrapped: boolean }> {
  let [code, wrapper]: (string | undefined)[] = [];
  for (const { index, groups } of text.slice(from).matchAll(CANDIDATE)) {
    if (groups!.line === undefined || groups!.line.length > LONGEST_MARKER) continue;
    const [line, start] = [groups!.line.trimEnd(), from + index + groups!.prefix!.length];
    const [, fence, info] = FENCE.exec(line) ?? [];
    if (code) {
      if (fence?.startsWith(code) && info === '') code = undefined;
    } else if (info === 'mdx-code-block' || (wrapper && line === wrapper)) {
      wrapper = info ? fence : undefined;
      yield { line, start, isUnwrapped: true };
    } else if (fence) code = fence;
    else yield { line, start, isUnwrapped: false };
  }
}

/** Takes the generators' own lines out of Markdown, so that every offset stays, and says what each meant. */
export function liftMarkers(text: string, bodyStart: number): { text: string; markers: Marker[] } {
  const markers: Marker[] = [];
  let lifted = '';
  const replace = (start: number, written: string, standIn = ''): void => {
    lifted += text.slice(lifted.length, start) + standIn + blank(written.slice(standIn.length));
  };
  for (const { line, start, isUnwrapped } of candidatesIn(text, bodyStart)) {
    const attributes = line.startsWith('#') ? HEADING_ATTRIBUTES.exec(line) : null;
    const meaning = meaningOf(line, start);
    if (attributes) replace(start + attributes.index, attributes[0]);
    else if (meaning || isUnwrapped) replace(start, line, meaning?.type === 'open' && meaning.indents ? STAND_IN : '');
    if (meaning) markers.push({ ...meaning, start, end: start + line.length });
  }
  return { text: lifted + text.slice(lifted.length), markers };
}

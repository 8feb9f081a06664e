import { decodeHTML } from 'entities/decode';
import { Tokenizer, TokenizerMode, type Token } from 'parse5';
import { perObject } from '../../base/remember.js';
import type { Range } from './passage.js';
import { isComponent, labelOfTag, type Reading } from './tags.js';

/** HTML lets these stand with no closing tag. */
const NEEDS_NO_CLOSING = new Set('br hr wbr p ul ol li dt dd tr td th thead tbody'.split(' '));
const NOT_SHOWN = new Set(['script', 'style']);

const closedTagsOf = perObject(
  ({ source }: Reading) =>
    new Set(Array.from(source.text.matchAll(/<\/([\w.-]+)/g), ([, name]) => name!.toLowerCase())),
);

/** In `restore <name>` the brackets are the writer's own, and mean an argument. */
function isPlaceholder({ tagName, attrs, selfClosing }: Token.TagToken, reading: Reading): boolean {
  const isBare = !selfClosing && attrs.every(({ value }) => value === '');
  return isBare && !NEEDS_NO_CLOSING.has(tagName) && !closedTagsOf(reading).has(tagName);
}

/** A comment that lacks its `-->` goes on to the end of the page, or of the next comment. */
function reportOpenComment(written: string, start: number, reading: Reading): void {
  if (!written.startsWith('<!--')) return;
  const isClosed = /--!?>$/.test(written);
  const hidden = written.slice(0, isClosed ? written.lastIndexOf('<!--') : undefined);
  if (!(isClosed ? /(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]/ : /[\r\n][ \t]*\S/).test(hidden)) return;
  const lastLine = reading.source.lineAt(start + written.trimEnd().length - 1);
  const reason = `This comment is never closed, so it hides all up to line ${lastLine}, and none of that was checked. End it with "-->".`;
  reading.report(start, { token: '<!--', reason, isFault: true });
}

/**
 * Markdown cuts HTML into pieces at blank lines, which a tree-building parser would close too early, so this takes
 * only tokens. A component is a label only where it stands between paragraphs.
 */
export function emitHtml(html: string, offset: number, isInline: boolean, reading: Reading): void {
  const { listener } = reading;
  let [textStart, isShown] = [0, true];
  /** Sends the text up to a piece of markup, and gives the place of the markup. */
  const reach = ({ startOffset, endOffset }: Pick<Token.Location, 'startOffset' | 'endOffset'>): Range => {
    if (isShown && startOffset > textStart) {
      listener.text(decodeHTML(html.slice(textStart, startOffset)), {
        start: offset + textStart,
        end: offset + startOffset,
      });
    }
    textStart = endOffset;
    return { start: offset + startOffset, end: offset + endOffset };
  };
  const written = ({ start, end }: Range): string => html.slice(start - offset, end - offset);
  const leaveAsText = (): void => {};

  const tokenizer: Tokenizer = new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onStartTag(tag) {
        if (isPlaceholder(tag, reading)) return;
        const { tagName, attrs, selfClosing, location } = tag;
        const at = reach(location!);
        const valueOf = (...names: string[]): string | undefined =>
          attrs.find(({ name }) => names.includes(name))?.value;
        if (NOT_SHOWN.has(tagName)) {
          [isShown, tokenizer.state] = [false, TokenizerMode.RAWTEXT];
        } else if (!isComponent(written(at).slice(1, 1 + tagName.length))) {
          const firstNumber = tagName === 'ol' ? Number(valueOf('start') ?? 1) || 1 : undefined;
          listener.open(tagName, at, { url: valueOf('href', 'src'), firstNumber });
        } else if (selfClosing) listener.unread(at);
        else if (!isInline) listener.openLabel(labelOfTag(tagName, written(at), at.start));
      },
      onEndTag({ tagName, location }) {
        listener.close(tagName, reach(location!));
        listener.closeLabel(tagName);
        isShown = true;
      },
      onComment({ location }) {
        const at = reach(location!);
        reportOpenComment(written(at), at.start, reading);
      },
      onDoctype: ({ location }) => void reach(location!),
      onEof: () => void reach({ startOffset: html.length, endOffset: html.length }),
      onCharacter: leaveAsText,
      onNullCharacter: leaveAsText,
      onWhitespaceCharacter: leaveAsText,
    },
  );
  tokenizer.write(html, true);
}

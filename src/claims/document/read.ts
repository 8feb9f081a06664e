import type { Root } from 'mdast';
import { FileError } from '../../base/errors.js';
import { isRecord } from '../../base/json.js';
import { syntaxOf, unreadFormatOf } from '../../base/page-formats.js';
import { TextFile } from '../../base/text-file.js';
import { BlockBuilder } from './builder.js';
import { TreeWalk } from './events.js';
import { readFrontMatter } from './front-matter.js';
import { parseMarkdown, type Parser, type Syntax } from './markdown.js';
import { liftMarkers } from './markers.js';
import type { Block, Document, FrontMatter, Gap } from './model.js';
import { Passage, type Range } from './passage.js';
import { emitRst } from './rst/blocks.js';
import type { Reading } from './tags.js';

/** What the project around a page says about how to read it. */
export interface Surroundings {
  /** Whether the site's generator reads this Markdown file as MDX. */
  isMdx(file: string): boolean;
  /** The file that a page includes; undefined where that is a page in its own right. Throws a `FileError`. */
  partial(path: string, from: string): TextFile | undefined;
}

const ALONE: Surroundings = { isMdx: () => false, partial: () => undefined };

/** Partials that include each other would otherwise make a page of any size. */
const MOST_INCLUDES = 100;

type Parsed = Pick<Document, 'syntax' | 'tree' | 'definitions' | 'frontMatter'>;

function paragraphsOf(source: TextFile): Block[] {
  const blocks: Block[] = [];
  for (let line = 1; line <= source.lineCount; line += 1) {
    if (source.lineText(line).trim() === '') continue;
    const start = source.lineStart(line);
    while (source.lineText(line + 1).trim() !== '') line += 1;
    const passage = Passage.verbatim(source, start, source.lineStart(line) + source.lineText(line).length);
    blocks.push({ type: 'paragraph', passage, start, previous: blocks.at(-1), quoted: false });
  }
  return blocks;
}

/** In the order in which to try them. Many real `.md` files are not valid MDX, even in a site that asks for it. */
function syntaxesOf(file: string, frontMatter: FrontMatter | undefined, around: Surroundings): Syntax[] {
  const format = isRecord(frontMatter?.data.mdx) ? frontMatter.data.mdx.format : undefined;
  if (format === 'md') return ['markdown'];
  if (format === 'mdx' || syntaxOf(file) === 'mdx') return ['mdx'];
  return format !== 'detect' && around.isMdx(file) ? ['mdx', 'markdown'] : ['markdown'];
}

function emitMarkdown(reading: Reading, parse: Parser, around: Surroundings): Parsed {
  const { file, text } = reading.source;
  const { frontMatter, bodyStart } = readFrontMatter(reading.source);
  const { text: lifted, markers } = liftMarkers(text, bodyStart);
  const parseAs = ([syntax, ...others]: Syntax[]): { syntax: Syntax; root: Root } => {
    try {
      return { syntax: syntax!, root: parseMarkdown(new TextFile(file, lifted), bodyStart, syntax!, parse) };
    } catch (error) {
      if (others.length === 0) throw error;
      return parseAs(others);
    }
  };
  const { syntax, root } = parseAs(syntaxesOf(file, frontMatter, around));
  new TreeWalk(root, markers, reading).run();
  const definitions = root.children.filter((node) => node.type === 'definition');
  return { syntax, tree: () => parseAs([syntax]).root, definitions, frontMatter };
}

/** Reads one page, with the partials that it includes. */
class PageReader {
  readonly builder: BlockBuilder;
  readonly gaps: Gap[] = [];
  readonly partials: string[] = [];
  #includes = 0;

  constructor(
    page: TextFile,
    private readonly parse: Parser,
    private readonly around: Surroundings,
  ) {
    this.builder = new BlockBuilder(page);
  }

  /** `above` holds the files that include this one. */
  read(source: TextFile, above: readonly string[] = []): Parsed {
    const { file, text } = source;
    if (text.includes('\0')) {
      throw new FileError(file, 'This is a binary file, or UTF-16 with no byte-order mark. Save a page as UTF-8.');
    }
    const reading: Reading = {
      source,
      listener: this.builder,
      include: (path, at) => this.#include(path, at, reading, [...above, file]),
      report: (offset, gap) => void this.gaps.push({ ...gap, file, line: source.lineAt(offset) }),
    };
    if (text.includes('\uFFFD')) {
      const reason =
        'some characters are lost, as bytes that are not UTF-8 are, so the words that hold them were not read';
      reading.report(text.indexOf('\uFFFD'), { token: '', reason });
    }
    const [syntax, format] = [syntaxOf(file), unreadFormatOf(file)];
    if (format) {
      const reason = `partly checked: ${format} is read as plain text, without its headings, lists and tables`;
      reading.report(0, { token: '', reason });
    }
    if (syntax === 'rst') emitRst(reading);
    return syntax === 'rst' || syntax === 'text' ? { syntax } : emitMarkdown(reading, this.parse, this.around);
  }

  #include(path: string, at: Range, { source, report }: Reading, above: readonly string[]): void {
    try {
      const partial = this.around.partial(path, source.file);
      if (partial && above.includes(partial.file)) throw new FileError(path, 'It includes itself.');
      if (partial && ++this.#includes > MOST_INCLUDES) {
        throw new FileError(path, `The page is past the limit of ${MOST_INCLUDES} includes.`);
      }
      if (partial) {
        this.builder.splice(partial, () => this.read(partial, above));
        return void this.partials.push(partial.file);
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      report(at.start, { token: path, reason: `the included file was not read. ${error.reason}` });
    }
    this.builder.unread(at);
    this.builder.close('p', at);
  }
}

/** Reads a page as its generator would. Throws a `FileError`. */
export function readDocument(source: TextFile, parse: Parser, around = ALONE): Document {
  const reader = new PageReader(source, parse, around);
  const parsed = reader.read(source);
  const blocks = parsed.syntax === 'text' ? paragraphsOf(source) : reader.builder.finish();
  return { ...parsed, source, blocks, gaps: reader.gaps, partials: reader.partials };
}

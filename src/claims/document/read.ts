import type { Root } from 'mdast';
import type { TextFile } from '../../base/text-file.js';
import { BlockBuilder } from './builder.js';
import { emitTags } from './events.js';
import { readFrontMatter } from './front-matter.js';
import { parseMarkdown, type Parser } from './markdown.js';
import type { Block, Document } from './model.js';
import { Passage } from './passage.js';

function readPlainText(source: TextFile): Document {
  const blocks: Block[] = [];
  for (let line = 1; line <= source.lineCount; line += 1) {
    if (source.lineText(line).trim() === '') continue;
    const start = source.lineStart(line);
    while (source.lineText(line + 1).trim() !== '') line += 1;
    const passage = Passage.verbatim(source, start, source.lineStart(line) + source.lineText(line).length);
    blocks.push({ type: 'paragraph', passage, start, previous: blocks.at(-1), quoted: false });
  }
  return { source, blocks };
}

/** The extension decides the syntax, since many real `.md` files are not valid MDX. Throws a `FileError`. */
export function readDocument(source: TextFile, parse: Parser): Document {
  const extension = /\.(md|markdown|mdx)$/i.exec(source.file)?.[1]!.toLowerCase();
  if (extension === undefined) return readPlainText(source);
  const { frontMatter, bodyStart } = readFrontMatter(source);
  const tree = (): Root => parseMarkdown(source, bodyStart, extension === 'mdx' ? 'mdx' : 'markdown', parse);
  const builder = new BlockBuilder(source);
  const root = tree();
  emitTags(root, source.text, builder);
  const definitions = root.children.filter((node) => node.type === 'definition');
  return { source, tree, definitions, frontMatter, blocks: builder.finish() };
}

import { FileError } from '../base/errors.js';
import { splitFrontMatter } from '../base/front-matter.js';
import { formatBytes, LIMITS } from '../base/limits.js';
import { TextFile, type Span } from '../base/text-file.js';
import { parseYaml, type ParsedYaml } from '../base/yaml.js';
import type { Place } from '../pipelines/model.js';

/** Finds a place of a definition in its file, and the text that stands there. */
export type Locate = (place: Place) => Span & { token: string };

export interface SplitRecipe {
  data: unknown;
  body: string;
  locate: Locate;
  /** Finds a stretch of the body in the file. */
  locateInBody: (start: number, end: number) => Span;
}

function parseWithAdvice(source: TextFile, start: number, end: number): ParsedYaml {
  try {
    return parseYaml(source, start, end);
  } catch (error) {
    if (!(error instanceof FileError) || !/[^"']\$\{\{/.test(source.lineText(error.line ?? 1))) throw error;
    throw new FileError(error.file, `${error.reason} A string that holds \${{ }} needs quotes.`, error.line);
  }
}

function locator(source: TextFile, yaml: ParsedYaml): Locate {
  return ({ path, part, token, within }) => {
    const [start, end] = yaml.rangeOf(path, part);
    const written = source.text.slice(start, end);
    const reference = within ? written.indexOf(within.text) : -1;
    const offset = within && reference >= 0 ? reference + within.offset : written.indexOf(token);
    if (token !== '' && offset >= 0) return { ...source.span(start + offset, start + offset + token.length), token };
    // The value as a whole is meant: its first line, without its quotes.
    const firstLine = written.split(/[\r\n]/, 1)[0]!.trimEnd();
    const quote = /^(["']).+\1$/.test(firstLine) ? 1 : 0;
    const [from, to] = [start + quote, start + firstLine.length - quote];
    return { ...source.span(from, to), token: token || source.text.slice(from, to) };
  };
}

/** Throws a `FileError`. */
export function splitRecipe({ file, text }: TextFile): SplitRecipe {
  const source = new TextFile(file, text.replace(/\r(?!\n)/g, '\n'));
  const split = splitFrontMatter(source);
  if (!split && text.startsWith('---')) throw new FileError(file, 'The front matter has no closing line of "---".', 1);
  if (!split?.isYaml)
    throw new FileError(file, 'A recipe starts with YAML front matter, between two lines of "---".', 1);
  if (Buffer.byteLength(source.text.slice(split.start, split.end)) > LIMITS.frontMatterBytes) {
    throw new FileError(file, `The front matter is over the limit of ${formatBytes(LIMITS.frontMatterBytes)}.`, 1);
  }
  const yaml = parseWithAdvice(source, split.start, split.end);
  return {
    data: yaml.data,
    body: source.text.slice(split.bodyStart),
    locate: locator(source, yaml),
    locateInBody: (start, end) => source.span(split.bodyStart + start, split.bodyStart + end),
  };
}

import { isMap, isNode, isScalar, isSeq, Lexer, parseDocument, Parser, type Document } from 'yaml';
import { FileError, messageOf } from './errors.js';
import { nestsDeeperThan } from './json.js';
import { LIMITS } from './limits.js';
import type { TextFile } from './text-file.js';

export type YamlPath = readonly PropertyKey[];

export interface ParsedYaml {
  data: unknown;
  /** File offsets of the key or the value at a path; of its nearest ancestor where the path is absent. */
  rangeOf(path: YamlPath, part: 'key' | 'value'): [start: number, end: number];
}

function nodeAt(document: Document, path: YamlPath, part: 'key' | 'value'): unknown {
  let [key, value]: unknown[] = [document.contents, document.contents];
  for (const step of path) {
    const pair = isMap(value)
      ? value.items.find((item) => isScalar(item.key) && String(item.key.value) === String(step))
      : undefined;
    const item = isSeq(value) && typeof step === 'number' ? value.items[step] : undefined;
    if (!pair && !item) return key;
    [key, value] = pair ? [pair.key, pair.value ?? pair.key] : [item, item];
  }
  return part === 'key' ? key : value;
}

/** The library builds a document by recursion, and V8 aborts if the stack ends while it compiles a pattern. */
function opensTooMany(text: string): boolean {
  if ((text.match(/[[{?:-]/g) ?? []).length <= LIMITS.jsonDepth) return false;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    // The stack also holds the document and the scalar at hand.
    if (parser.stack.length > LIMITS.jsonDepth + 2) return true;
  }
  return false;
}

/** Parses YAML (or JSON) that fills a file or a stretch of it, within the limits. Throws a `FileError`. */
export function parseYaml(source: TextFile, start = 0, end = source.text.length): ParsedYaml {
  const refuse = (reason: string, offset: number): FileError =>
    new FileError(source.file, reason, source.lineAt(start + offset));
  const tooDeep = `The YAML nests deeper than the limit of ${LIMITS.jsonDepth} levels.`;
  // The parser does not take a lone CR for the end of a line. A line feed in its place keeps every offset.
  const text = source.text.slice(start, end).replace(/\r(?!\n)/g, '\n');
  if (opensTooMany(text)) throw refuse(tooDeep, 0);
  const document = parseDocument(text, {
    prettyErrors: false,
    merge: true,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error) throw refuse(`The YAML is not valid: ${error.message}.`, error.pos[0]);
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: LIMITS.yamlAliases });
  } catch (cause) {
    if (cause instanceof RangeError) throw refuse(tooDeep, 0);
    const isBomb = /alias count/i.test(messageOf(cause));
    const [, alias] = /^Unresolved alias.*: (.*)$/.exec(messageOf(cause)) ?? [];
    if (alias) throw refuse(`YAML reads *${alias} as an alias. Put it in quotes.`, text.indexOf(`*${alias}`));
    throw refuse(
      isBomb
        ? `The YAML aliases expand past the limit of ${LIMITS.yamlAliases}.`
        : `The YAML is not valid: ${messageOf(cause)}.`,
      0,
    );
  }
  if (nestsDeeperThan(data, LIMITS.jsonDepth)) throw refuse(tooDeep, 0);
  return {
    data,
    rangeOf(path, part) {
      const node = nodeAt(document, path, part);
      const [from, to] = (isNode(node) && node.range) || [0, 0];
      return [start + from, start + to];
    },
  };
}

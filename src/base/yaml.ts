import { isMap, isNode, isScalar, isSeq, parseDocument, type Document } from 'yaml';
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

/** Parses YAML (or JSON) that fills a file or a stretch of it, within the limits. Throws a `FileError`. */
export function parseYaml(source: TextFile, start = 0, end = source.text.length): ParsedYaml {
  const refuse = (reason: string, offset: number): FileError =>
    new FileError(source.file, reason, source.lineAt(start + offset));
  const tooDeep = `The YAML nests deeper than the limit of ${LIMITS.jsonDepth} levels.`;
  // The parser does not take a lone CR for the end of a line. A line feed in its place keeps every offset.
  const document = parseDocument(source.text.slice(start, end).replace(/\r(?!\n)/g, '\n'), {
    prettyErrors: false,
    merge: true,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error)
    throw refuse(
      error.code === 'RESOURCE_EXHAUSTION' ? tooDeep : `The YAML is not valid: ${error.message}.`,
      error.pos[0],
    );
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: LIMITS.yamlAliases });
  } catch (cause) {
    if (cause instanceof RangeError) throw refuse(tooDeep, 0);
    const isBomb = /alias count/i.test(messageOf(cause));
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

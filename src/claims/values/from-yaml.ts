import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { LIMITS } from '../../base/limits.js';
import type { Range } from '../document/passage.js';
import type { Literal, Value } from './model.js';

function rangeOf(node: unknown): Range {
  const [start = 0, end = 0] = (node as { range?: number[] } | null)?.range ?? [];
  return { start, end };
}

/** An alias is left as it is written, so that nothing expands. */
function convert(node: unknown, text: string, depth: number): Value {
  const range = rangeOf(node);
  const isPartial = /\.\.\.|…/.test(depth > 0 ? text.slice(range.start, range.end) : '');
  if (isScalar(node) && typeof node.value !== 'object')
    return { type: 'literal', value: node.value as Literal['value'], ...range };
  if (depth > LIMITS.jsonDepth || text.startsWith('{{', range.start)) return { type: 'words', ...range };
  if (isSeq(node))
    return { type: 'list', items: node.items.map((item) => convert(item, text, depth + 1)), isPartial, ...range };
  if (!isMap(node)) return { type: 'words', ...range };
  const members = node.items.flatMap(({ key, value }) =>
    isScalar(key) && /^\w/.test(String(key.value))
      ? [
          {
            name: String(key.value),
            ...rangeOf(key),
            isOptional: false,
            isAlternative: false,
            value: convert(value, text, depth + 1),
          },
        ]
      : [],
  );
  return {
    type: 'object',
    members,
    isPartial: isPartial || members.length < node.items.length,
    positionals: 0,
    ...range,
  };
}

/** Undefined where the text is not YAML. */
export function parseYamlValue(text: string): Value | undefined {
  const document = parseDocument(text, { logLevel: 'silent', prettyErrors: false, uniqueKeys: false });
  return document.errors.length === 0 ? convert(document.contents, text, 0) : undefined;
}

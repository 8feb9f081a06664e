import type { ParseFrontMatter, PluginOptions } from '@docusaurus/types';
import { isRecord } from '../../src/base/json.js';
import { fillText, hasInlineDirective } from '../remark/directives.js';
import { liveValuesTransformer, type ValueSource } from '../remark/transformer.js';

export function withRemarkPlugin(options: PluginOptions | undefined, source: ValueSource): PluginOptions {
  const others = (options?.beforeDefaultRemarkPlugins ?? []) as unknown[];
  // A closure, because Docusaurus sends every option that it can serialize to the browser.
  return { ...options, beforeDefaultRemarkPlugins: [() => liveValuesTransformer(source), ...others] };
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (!isRecord(value) || value instanceof Date) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

/** Remark never sees front matter, nor the text from which Docusaurus takes a page's title and description. */
export function fillFrontMatter(parse: ParseFrontMatter, source: ValueSource): ParseFrontMatter {
  return async (params) => {
    const parsed = await parse(params);
    const values = hasInlineDirective(params.fileContent) ? await source.values(params.filePath) : undefined;
    if (!values) return parsed;
    const fill = (onFault?: (reason: string) => void) => (text: string) => fillText(text, values, onFault);
    const refuse = (reason: string): void => {
      if (!source.lenient) throw new Error(`${params.filePath}: in the front matter, ${reason}`);
    };
    return {
      frontMatter: mapStrings(parsed.frontMatter, fill(refuse)) as Record<string, unknown>,
      // A fault in the body is left to the remark plugin, which knows its line.
      content: fill()(parsed.content),
    };
  };
}

import type { Nodes, Root } from 'mdast';

export type JsxElement = Extract<Nodes, { type: 'mdxJsxFlowElement' | 'mdxJsxTextElement' }>;

const PAGE_IMPORT = /^import\s+(\w+)(?:\s*,\s*\{[^}]*\})?\s+from\s+["']([^"']+\.mdx?)["']/gm;
const ONLY_COMMENTS = /^\s*(?:\/\*(?:[^*]|\*(?!\/))*\*\/\s*|\/\/.*(?:\n\s*|$))*$/;
const STRING = /^\s*(?:"([^"\\]*)"|'([^'\\]*)'|`([^`\\$]*)`)\s*$/;

export const isJsx = (node: Nodes): node is JsxElement =>
  node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement';

/** The path of each page that is imported as a component, by the component's name. */
export function importedPages({ children }: Root): Map<string, string> {
  const imports = children.flatMap((node) => (node.type === 'mdxjsEsm' ? [...node.value.matchAll(PAGE_IMPORT)] : []));
  return new Map(imports.map(([, name, path]) => [name!, path!]));
}

/** What an expression shows; undefined where only running it would tell. */
export function textOfExpression(script: string): string | undefined {
  if (ONLY_COMMENTS.test(script)) return '';
  const [, double, single, template] = STRING.exec(script) ?? [];
  return double ?? single ?? template;
}

/** MDX takes `<Note>Hot.</Note>` on a line of its own for a paragraph that holds the element, and then unwraps it. */
export function standsAlone(node: JsxElement, parent: Nodes): boolean {
  if (node.type === 'mdxJsxFlowElement') return true;
  const isElementOrSpace = (other: Nodes): boolean => isJsx(other) || (other.type === 'text' && !other.value.trim());
  return parent.type === 'paragraph' && parent.children.every(isElementOrSpace);
}

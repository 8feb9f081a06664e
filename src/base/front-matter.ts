import matter from 'gray-matter';
import type { TextFile } from './text-file.js';

/** Where a file's front matter stands. Its offsets take in whole lines, and leave out the two fences. */
export interface FrontMatterSplit {
  /** JSON counts as YAML. */
  isYaml: boolean;
  start: number;
  end: number;
  bodyStart: number;
}

const OPENING = /^(---|\+\+\+)(\w*| +ya?ml)[ \t]*[\r\n]/;
const YAML_LANGUAGES = ['', 'yaml', 'yml', 'json'];

const readNothing = (): object => ({});

/**
 * Splits a file where Docusaurus does. Undefined where there is no front matter, or it is never closed: such a file
 * starts with a rule. Nothing is parsed here, so `---js` is never run.
 */
export function splitFrontMatter(source: TextFile): FrontMatterSplit | undefined {
  const [, fence, written] = OPENING.exec(source.text) ?? [];
  if (fence === undefined) return undefined;
  const language = written!.trim().toLowerCase();
  const start = source.lineStart(2);
  // The library does not take a lone CR for the end of a line.
  const rest = source.text.slice(start).replace(/\r(?!\n)/g, '\n');
  // With the language left out, it can reach no engine but this one.
  const end = start + matter(`${fence}\n${rest}`, { delimiters: fence, engines: { yaml: readNothing } }).matter.length;
  if (end > source.text.length) return undefined;
  const isYaml = fence === '---' && YAML_LANGUAGES.includes(language);
  return { isYaml, start, end, bodyStart: source.lineStart(source.lineAt(end) + 1) };
}

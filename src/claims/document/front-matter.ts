import { splitFrontMatter } from '../../base/front-matter.js';
import { isRecord } from '../../base/json.js';
import { matchesOf } from '../../base/matches.js';
import type { TextFile } from '../../base/text-file.js';
import { parseYaml } from '../../base/yaml.js';
import type { FrontMatter } from './model.js';
import { Passage } from './passage.js';

/** Only YAML is read as data. Front matter in another language, such as `---js`, is text and is never run. */
export function readFrontMatter(source: TextFile): { frontMatter?: FrontMatter; bodyStart: number } {
  const split = splitFrontMatter(source);
  if (!split) return { bodyStart: 0 };
  const { isYaml, start, end, bodyStart } = split;
  // Cursor writes `globs: **/*.ts` into its rules, which is not YAML.
  const data = isYaml && !/\.mdc$/i.test(source.file) ? parseYaml(source, start, end).data : undefined;
  const lines = matchesOf(/^[ \t]*[^#\s].*/gm, source.text.slice(start, end)).map(({ 0: line, index }) =>
    Passage.verbatim(source, start + index, start + index + line.length),
  );
  const passage = Passage.verbatim(source, start, end);
  return { frontMatter: { data: isRecord(data) ? data : {}, passage, lines }, bodyStart };
}

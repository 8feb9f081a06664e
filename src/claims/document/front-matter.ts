import { FileError } from '../../base/errors.js';
import { splitFrontMatter } from '../../base/front-matter.js';
import { isRecord } from '../../base/json.js';
import { matchesOf } from '../../base/matches.js';
import type { TextFile } from '../../base/text-file.js';
import { parseYaml } from '../../base/yaml.js';
import { AGENT_FILE } from '../language/agent-files.js';
import type { FrontMatter } from './model.js';
import { Passage } from './passage.js';

/** Agents take what is not YAML: a description with a colon in it, or Cursor's `globs: *.ts`. */
function dataOf(source: TextFile, start: number, end: number): unknown {
  try {
    return parseYaml(source, start, end).data;
  } catch (error) {
    const isForAgents = AGENT_FILE.test(source.file) || /\.mdc$|(?:^|\/)skill\.md$/i.test(source.file);
    if (error instanceof FileError && isForAgents) return undefined;
    throw error;
  }
}

/** Only YAML is read as data. Front matter in another language, such as `---js`, is text and is never run. */
export function readFrontMatter(source: TextFile): { frontMatter?: FrontMatter; bodyStart: number } {
  const split = splitFrontMatter(source);
  if (!split) return { bodyStart: 0 };
  const { isYaml, start, end, bodyStart } = split;
  const data = isYaml ? dataOf(source, start, end) : undefined;
  const lines = matchesOf(/^[ \t]*[^#\s].*/gm, source.text.slice(start, end)).map(({ 0: line, index }) =>
    Passage.verbatim(source, start + index, start + index + line.length),
  );
  const passage = Passage.verbatim(source, start, end);
  return { frontMatter: { data: isRecord(data) ? data : {}, passage, lines }, bodyStart };
}

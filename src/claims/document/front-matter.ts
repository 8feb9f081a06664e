import { isRecord } from '../../base/json.js';
import type { TextFile } from '../../base/text-file.js';
import { parseYaml } from '../../base/yaml.js';
import type { FrontMatter } from './model.js';
import { Passage } from './passage.js';

const FENCED = /^(---|\+\+\+)(\w*)[ \t]*(?:\r\n?|\n)([^]*?)^\1[ \t]*$/my;
const YAML_LANGUAGES = ['', 'yaml', 'yml', 'json'];

/** Only YAML is read as data. Front matter in another language, such as `---js`, is text and is never run. */
export function readFrontMatter(source: TextFile): { frontMatter?: FrontMatter; bodyStart: number } {
  FENCED.lastIndex = 0;
  const [whole, fence, language, content] = FENCED.exec(source.text) ?? [];
  if (whole === undefined) return { bodyStart: 0 };
  const start = source.lineStart(2);
  const isYaml = fence === '---' && YAML_LANGUAGES.includes(language!);
  const data = isYaml ? parseYaml(source, start, start + content!.length).data : undefined;
  const lines = Array.from(content!.matchAll(/^[ \t]*[^#\s].*/gm), ({ 0: line, index }) =>
    Passage.verbatim(source, start + index, start + index + line.length),
  );
  const passage = Passage.verbatim(source, start, start + content!.length);
  return { frontMatter: { data: isRecord(data) ? data : {}, passage, lines }, bodyStart: whole.length };
}

import { isRecord } from '../../base/json.js';
import { matchesOf } from '../../base/matches.js';
import type { TextFile } from '../../base/text-file.js';
import { parseYaml } from '../../base/yaml.js';
import type { FrontMatter } from './model.js';
import { Passage } from './passage.js';

const FENCED = /^(---|\+\+\+)(\w*)[ \t]*(?:\r\n?|\n)([^]*?)^\1[ \t]*$/my;
const YAML_LANGUAGES = ['', 'yaml', 'yml', 'json'];

/** A key with one line of text that means the same to every YAML parser: quoted, plain, or a list of plain words. */
const PLAIN_FIELD =
  /^(\w+): +(?:"([^"\\]*)"|(\[[\w ,./-]*\])|((?![-?:,[\]{}#&*!|>'"%@`\s])(?:[^:#\t]|:(?=\S)|(?<=\S)#)*?)) *$/;

/** Most front matter is only such lines, and the YAML parser would take a tenth of a whole check to read them. */
function plainFields(content: string): Record<string, unknown> | undefined {
  const lines = content.split(/[\r\n]+/).filter(Boolean);
  const fields = lines.map((line) => (line.length < 2000 && !/\[ *,|, *,/.test(line) ? PLAIN_FIELD.exec(line) : null));
  if (!fields.every((field) => field !== null) || new Set(fields.map(([, key]) => key)).size < fields.length)
    return undefined;
  return Object.fromEntries(fields.map(([, key, quoted, list, plain]) => [key, quoted ?? plain ?? list]));
}

/** Only YAML is read as data. Front matter in another language, such as `---js`, is text and is never run. */
export function readFrontMatter(source: TextFile): { frontMatter?: FrontMatter; bodyStart: number } {
  FENCED.lastIndex = 0;
  const [whole, fence, language, content] = FENCED.exec(source.text) ?? [];
  if (whole === undefined) return { bodyStart: 0 };
  const start = source.lineStart(2);
  const isYaml = fence === '---' && YAML_LANGUAGES.includes(language!);
  const data = isYaml ? (plainFields(content!) ?? parseYaml(source, start, start + content!.length).data) : undefined;
  const lines = matchesOf(/^[ \t]*[^#\s].*/gm, content!).map(({ 0: line, index }) =>
    Passage.verbatim(source, start + index, start + index + line.length),
  );
  const passage = Passage.verbatim(source, start, start + content!.length);
  return { frontMatter: { data: isRecord(data) ? data : {}, passage, lines }, bodyStart: whole.length };
}

import { TextFile } from '../../src/base/text-file.js';
import { createCatalog } from '../../src/catalog/create.js';
import { inlineConfig } from '../../src/config/load.js';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { judgePacks } from '../../src/rules/judge.js';
import { openDocs } from '../../src/rules/open-docs.js';

const [text, whole, flag] = [{ type: 'string' }, { type: 'integer' }, { type: 'boolean' }];
const object = (properties, ...required) => ({ type: 'object', properties, required });
const tool = (name, input, output = null) => ({
  name,
  kind: 'tool',
  description: '',
  conditional: false,
  input,
  output,
  source: null,
});

/** An MCP server of the usual kind, beside the registry of dotted packs that the rules' own examples use. */
export const POTS = createCatalog({
  packs: [
    tool(
      'get_pot',
      object({ id: text, depth: { ...whole, default: 1, maximum: 5 } }, 'id'),
      object({ name: text, size_min: whole, size_max: whole }),
    ),
    tool(
      'list_pots',
      object({
        shelf: text,
        sort: { ...text, enum: ['age', 'size'], default: 'age' },
        tags: { type: 'array', items: text },
      }),
    ),
    tool(
      'create_pot',
      object(
        { name: text, layers: { type: 'array', items: object({ clay: text, grams: whole }, 'clay') }, dryRun: flag },
        'name',
      ),
    ),
    tool('delete_pot', object({ id: text }, 'id')),
    tool('search', object({ query: text, limit: whole }, 'query')),
    tool('status', object({})),
  ],
});

/** Judges docs that are held in memory. `docs` is a README, or texts by file name. */
export async function judgeText(
  docs,
  { catalog = EXAMPLE_CATALOG, config = {}, handlers = {}, wholeProject = false, root = import.meta.dirname } = {},
) {
  const texts = typeof docs === 'string' ? { 'README.md': docs } : docs;
  const project = { config: inlineConfig(root, config), wholeProject };
  const opened = await openDocs({
    ...project,
    files: Object.keys(texts),
    read: (file) => new TextFile(file, texts[file]),
  });
  const truth = { catalog, handlerFields: (pack) => handlers[pack] };
  return [...(await judgePacks(opened.docs, { ...project, truth })), ...opened.verdicts];
}

export async function findingsIn(docs, options) {
  const verdicts = await judgeText(docs, options);
  const findings = verdicts.flatMap(({ finding }) => (finding && finding.rule !== 'missing-path' ? [finding] : []));
  return findings.sort((a, b) => a.line - b.line || a.column - b.column);
}

/** Each finding as "rule token", with a question mark after a warning. */
export async function driftIn(docs, options) {
  const findings = await findingsIn(docs, options);
  return findings.map(({ rule, token, severity }) => `${rule} ${token}${severity === 'warning' ? '?' : ''}`);
}

export const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`;

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { seededRandom, type Random } from './random.js';

export interface Size {
  packs: number;
  pages: number;
  /** Each is a registry of that size, in a folder of its own. */
  servers?: number;
}

interface Pack {
  name: string;
  constructorName: string;
  inputs: string[];
  outputs: string[];
}

const SEED = 2_026;
const THINGS = ['kiln', 'clay', 'glaze', 'wheel', 'shelf', 'mold', 'slip', 'tile', 'vase', 'bowl', 'mug', 'urn', 'jar'];
const VERBS = ['fire', 'mix', 'trim', 'dry', 'weigh'];
const FIELDS = [
  'heat',
  'minutes',
  'grams',
  'hue',
  'coats',
  'label',
  'depth',
  'width',
  'batch',
  'speed',
  'owner',
  'notes',
];
const WORDS =
  'the a potter warms each batch before it goes on to cool while water leaves slowly and colour sets in'.split(' ');

const repeat = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

function inventPack(index: number, random: Random): Pack {
  const family = Math.floor(index / VERBS.length);
  const thing = `${THINGS[family % THINGS.length]}${Math.floor(family / THINGS.length) || ''}`;
  const fields = (count: number): string[] => [...new Set(repeat(count, () => random.pick(FIELDS)))];
  return {
    name: `${thing}.${VERBS[index % VERBS.length]}`,
    constructorName: `Pack${index}`,
    inputs: fields(7),
    outputs: fields(4),
  };
}

function packSource({ name, constructorName, inputs, outputs }: Pack): string {
  const schema = (fields: string[]): string =>
    `Schema{Required: []string{"${fields[0]}"}, Properties: map[string]string{${fields.map((field) => `"${field}": "string"`).join(', ')}}}`;
  // Most of a real pack's file is its handler and helpers.
  const helper = (index: number): string =>
    `// step${constructorName}x${index} folds one more reading into the total.\nfunc step${constructorName}x${index}(readings []int) (int, error) {\n\ttotal := 0\n\tfor _, reading := range readings {\n\t\tif reading > ${index} {\n\t\t\ttotal += reading * 2\n\t\t}\n\t}\n\treturn total, nil\n}\n`;
  return `package packs

func ${constructorName}() *Pack {
	return &Pack{
		Name:         "${name}",
		Description:  "Does the work of ${name}.",
		InputSchema:  ${schema(inputs)},
		OutputSchema: ${schema(outputs)},
	}
}

${repeat(80, helper).join('\n')}`;
}

function registrySource(packs: Pack[]): string {
  return `package packs

type Schema struct {
	Required   []string
	Properties map[string]string
}

type Pack struct {
	Name, Description         string
	InputSchema, OutputSchema Schema
}

func RegisterAll(registry *Registry) {
${packs.map(({ constructorName }) => `\tregistry.Register(${constructorName}())`).join('\n')}
}
`;
}

function referenceSection({ name, inputs, outputs }: Pack): string {
  const call = { name, arguments: Object.fromEntries(inputs.map((field) => [field, 'x'])) };
  return [
    `# \`${name}\``,
    '## Inputs',
    [
      '| Field | Type | Required |',
      '|---|---|---|',
      ...inputs.map((field, index) => `| \`${field}\` | string | ${index === 0 ? 'yes' : 'no'} |`),
    ].join('\n'),
    '## Outputs',
    outputs.map((field) => `- \`${field}\` (string): what came of it.`).join('\n'),
    '## Example',
    `\`\`\`json\n${JSON.stringify(call, null, 2)}\n\`\`\``,
  ].join('\n\n');
}

/** One page in ten has a misspelt name, so that suggestions are part of the work. */
function proseSections(page: number, packs: Pack[], random: Random): string {
  const sentence = (): string => `${repeat(14, () => random.pick(WORDS)).join(' ')}.`;
  const section = (index: number): string =>
    `## Part ${index}\n\n${repeat(5, sentence).join(' ')} Call \`${random.pick(packs).name}\` for **that**.\n\n${repeat(3, () => `- ${sentence()}`).join('\n')}`;
  const drift = page % 10 === 0 ? [`Then call \`${random.pick(packs).name}x\`.`] : [];
  return [`The registry ships ${packs.length} packs.`, ...repeat(12, section), ...drift].join('\n\n');
}

/** Writes a Go registry and its docs: a reference page for each pack, and guides for the rest. */
function generateServer(root: string, size: Size): void {
  const write = (file: string, text: string): void => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  };
  const random = seededRandom(SEED);
  const packs = repeat(size.packs, (index) => inventPack(index, random));
  write('go.mod', 'module example.test/pottery\n');
  write('packs/registry.go', registrySource(packs));
  for (const pack of packs) write(`packs/${pack.name.replace('.', '_')}.go`, packSource(pack));
  for (let page = 0; page < size.pages; page += 1) {
    const pack = packs[page];
    write(
      `docs/page-${page}.md`,
      `${pack ? referenceSection(pack) : `# Guide ${page}`}\n\n${proseSections(page, packs, random)}\n`,
    );
  }
}

export function generateProject(root: string, size: Size): void {
  const own = { source: ['packs/*.go'], docs: ['docs/**/*.md'] };
  const names = repeat(size.servers ?? 0, (index) => `studio-${index}`);
  for (const folder of size.servers ? names : ['.']) generateServer(join(root, folder), size);
  const servers = Object.fromEntries(names.map((name) => [name, { root: name, ...own }]));
  if (size.servers)
    writeFileSync(join(root, 'README.md'), `Each of these has ${size.packs} packs: ${names.join(', ')}.\n`);
  writeFileSync(
    join(root, 'packdocs.config.yaml'),
    JSON.stringify(size.servers ? { docs: ['README.md'], servers } : own),
  );
}

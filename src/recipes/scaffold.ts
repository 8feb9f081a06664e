import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Document, type YAMLMap } from 'yaml';
import { PackdocsError } from '../base/errors.js';
import type { JsonObject } from '../base/json.js';
import { relativePath } from '../base/paths.js';
import { writeWholeFile } from '../base/write-file.js';
import type { Pack } from '../catalog/model.js';
import { DEFAULT_COOKBOOK } from '../config/cookbook.js';
import { needsSession, SESSION_INPUT, SESSION_OUTPUT } from '../pipelines/session.js';
import { Shape } from '../pipelines/shape.js';
import type { RecipeInput } from './model.js';
import { sampleOf } from './sample.js';
import { PLACEHOLDERS } from './skeleton.js';
import { wiringOf, type Project } from './wiring-verdicts.js';

interface DraftStep {
  id: string;
  pack: Pack;
  input: JsonObject;
}

const wordsOf = (name: string): string[] => name.match(/[A-Za-z0-9_]+/g) ?? ['step'];

function unusedName(name: string, taken: readonly string[]): string {
  let candidate = name;
  for (let count = 2; taken.includes(candidate); count += 1) candidate = `${name}_${count}`;
  return candidate;
}

/** The latest earlier output that has the field's name and type, and is always there. */
function feederOf(name: string, shape: Shape, earlier: DraftStep[]): string | undefined {
  const step = earlier.findLast(({ pack }) => {
    const output = new Shape(pack.output);
    return output.requiredNames.includes(name) && output.child(name)!.fits(shape);
  });
  const key = /^[\w-]+$/.test(name) ? `.${name}` : `["${name}"]`;
  return step && `\${{ steps.${step.id}.output${key} }}`;
}

function declareInput(field: string, shape: Shape, inputs: Map<string, RecipeInput>): string {
  const { types, schema } = shape;
  const name = unusedName(wordsOf(field).join('_'), [...inputs.keys()]);
  const type = types.length > 1 ? types : types[0];
  inputs.set(name, { type, description: schema.description, enum: schema.enum, example: sampleOf(field, shape) });
  return `\${{ inputs.${name} }}`;
}

function draftStep(pack: Pack, earlier: DraftStep[], inputs: Map<string, RecipeInput>): DraftStep {
  const shape = new Shape(pack.input);
  const hasSession = needsSession(pack) && earlier.some((step) => new Shape(step.pack.output).child(SESSION_OUTPUT));
  const fields = shape.requiredNames.filter((name) => !(name === SESSION_INPUT && hasSession));
  const input = fields.map((name) => {
    const field = shape.child(name)!;
    return [name, feederOf(name, field, earlier) ?? declareInput(name, field, inputs)];
  });
  const ids = earlier.map(({ id }) => id);
  return { id: unusedName(wordsOf(pack.name).at(-1)!, ids), pack, input: Object.fromEntries(input) };
}

/** What else the step could take and expect, so that the contributor need not look it up. */
function hintsFor({ pack, input }: DraftStep): string {
  const list = (label: string, shape: Shape, used: JsonObject = {}): string[] => {
    const names = shape.fields.map(({ name }) => name).filter((name) => !Object.hasOwn(used, name));
    const typed = names.map((name) => `${name} (${shape.child(name)!.types.join(' or ') || 'any'})`);
    return names.length === 0 ? [] : [` ${label}: ${typed.join(', ')}`.replace(/\s+/g, ' ')];
  };
  const more = list('More inputs', new Shape(pack.input), input);
  return [...more, ...list('Outputs, to check with "expect"', new Shape(pack.output))].join('\n');
}

function scaffold(packs: Pack[]): string {
  const inputs = new Map<string, RecipeInput>();
  const steps: DraftStep[] = [];
  for (const pack of packs) steps.push(draftStep(pack, steps, inputs));
  const names = packs.map(({ name }) => name).join(', then ');
  const frontMatter = {
    title: `I want to call ${names}`,
    description: PLACEHOLDERS.description,
    tags: [],
    prompt: `Call ${names}.`,
    ...(inputs.size > 0 && { inputs }),
    steps: steps.map(({ id, pack, input }) => ({ id, pack: pack.name, input })),
  };
  const document = new Document(frontMatter, { aliasDuplicateObjects: false });
  for (const [index, step] of steps.entries()) (document.getIn(['steps', index]) as YAMLMap).comment = hintsFor(step);
  return `---\n${document.toString({ lineWidth: 0 })}---\n\n${PLACEHOLDERS.advice}\n`;
}

function findPacks(names: string[], project: Project): Pack[] {
  return names.map((name) => {
    const pack = project.catalog.packs.find((candidate) => candidate.name === name);
    const [error] = wiringOf({ steps: [{ id: 'step', pack: name, input: null }] }, project).errors;
    if (error || !pack) throw new PackdocsError(error?.message ?? `The catalog has no schema of ${name}.`);
    return pack;
  });
}

/** Writes a skeleton that calls the packs in order, and gives its path. It never replaces a file. */
export async function createRecipe(project: Project, packNames: string[], name?: string): Promise<string> {
  const { root, home, cookbook = join(home, DEFAULT_COOKBOOK) } = project.config;
  const text = scaffold(findPacks(packNames, project));
  const slug = name?.replace(/\.md$/, '') ?? packNames.flatMap(wordsOf).join('-').replaceAll('_', '-').toLowerCase();
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u.test(slug)) {
    throw new PackdocsError(`"${slug}" cannot name a recipe. Use letters, digits and "-".`);
  }
  const file = relativePath(root, join(cookbook, `${slug}.md`));
  if (existsSync(resolve(root, file)))
    throw new PackdocsError(`${file} exists already. Give another name with --name.`);
  await writeWholeFile(root, file, text);
  return file;
}

import type * as z from 'zod';
import { isRecord, type Json } from '../base/json.js';
import { didYouMean, nearMatches } from '../base/nearest.js';
import type { JsonSchema } from '../catalog/model.js';
import { formatPath, type PathKey } from '../pipelines/grammar.js';
import { literalFault } from '../pipelines/literal.js';
import type { Place } from '../pipelines/model.js';
import { childOf } from '../pipelines/resolve.js';
import { Shape } from '../pipelines/shape.js';
import { recipeSchema, recipeStepSchema, type FrontMatter } from './format.js';
import { pathFault } from './scratch-files.js';

export interface FormatProblem extends Place {
  message: string;
}

const KINDS: Record<string, string> = { array: 'list', object: 'mapping', record: 'mapping' };

const STEP_LISTS = ['setup', 'steps'] as const;

const quoted = (path: PathKey[]): string => `"${formatPath(path)}"`;
const atValue = (path: PathKey[], message: string): FormatProblem => ({ path, part: 'value', token: '', message });
const atKey = (path: PathKey[], message: string): FormatProblem => ({
  path,
  part: 'key',
  token: String(path.at(-1)),
  message,
});

/** In YAML, a key with nothing under it is null, and means the same as no key. */
function withoutEmptyKeys(data: Json): Json {
  if (!isRecord(data)) return data;
  const present = Object.entries(data).filter(([, value]) => value !== null);
  return Object.fromEntries(
    present.map(([key, value]) => [
      key,
      STEP_LISTS.some((list) => list === key) && Array.isArray(value) ? value.map(withoutEmptyKeys) : value,
    ]),
  );
}

/** A key that is only misspelt is reported once, as unknown, and not again as absent. */
function absentKey(path: PathKey[], data: Json): FormatProblem[] {
  const [parent, key] = [path.slice(0, -1), String(path.at(-1))];
  const siblings = Object.keys(parent.reduce(childOf, data) ?? {});
  if (nearMatches(key, siblings).length > 0) return [];
  return [atKey(path, `${parent.length === 0 ? 'The recipe' : quoted(parent)} needs "${key}".`)];
}

function explain(issue: z.core.$ZodIssue, data: Json): FormatProblem[] {
  const path = issue.path as PathKey[];
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(path.length === 0 ? recipeSchema.shape : recipeStepSchema.shape);
    const advice = (key: string): string => didYouMean(key, known) || ` The keys here: ${known.join(', ')}.`;
    return issue.keys.map((key) => atKey([...path, key], `Unknown key "${key}".${advice(key)}`));
  }
  if (path.length === 0) return [atValue(path, 'The front matter must be a mapping, with "title" and "steps".')];
  if (path.reduce(childOf, data) === undefined) return absentKey(path, data);
  const fault = issue.code === 'invalid_type' ? `must be a ${KINDS[issue.expected] ?? issue.expected}` : issue.message;
  return [atValue(path, `${quoted(path)} ${fault}.`)];
}

function sampleProblems(value: Json, shape: Shape, path: PathKey[]): FormatProblem[] {
  const fault = literalFault(value, shape);
  if (fault) return [atValue(path, `${quoted(path)} ${fault}.`)];
  if (typeof value !== 'object' || value === null) return [];
  const absent = Array.isArray(value) ? [] : shape.requiredNames.filter((name) => !Object.hasOwn(value, name));
  const children = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [
    ...absent.map((name) => atValue(path, `${quoted(path)} lacks its required field "${name}".`)),
    ...children.flatMap(([key, item]) => sampleProblems(item, shape.child(key) ?? Shape.UNKNOWN, [...path, key])),
  ];
}

function inputProblems([name, input]: [string, FrontMatter['inputs'][string]]): FormatProblem[] {
  if (input.example === undefined && input.default === undefined) {
    return [atKey(['inputs', name], `The input "${name}" needs an "example", which the recipe is run with.`)];
  }
  return (['example', 'default'] as const).flatMap((key) => {
    const value = input[key];
    return value === undefined ? [] : sampleProblems(value, new Shape(input as JsonSchema), ['inputs', name, key]);
  });
}

function contradictions(frontMatter: FrontMatter): FormatProblem[] {
  const { steps, pipeline } = frontMatter;
  if (!steps && !pipeline) return [atKey(['steps'], 'The recipe needs "steps", or the id of a "pipeline".')];
  if (steps && pipeline) return [atKey(['pipeline'], 'A recipe has either "steps" or "pipeline", not both.')];
  return STEP_LISTS.flatMap((list) =>
    (frontMatter[list] ?? []).flatMap(({ expect, expectExample, expectError }, index) =>
      expectError !== undefined && (expect ?? expectExample) !== undefined
        ? [atKey([list, index, 'expectError'], 'A step that expects an error has no output to expect.')]
        : [],
    ),
  );
}

function fileProblems({ files }: FrontMatter): FormatProblem[] {
  return Object.keys(files).flatMap((path, index, paths) => {
    const fault = pathFault(path, paths.slice(0, index));
    return fault ? [atKey(['files', path], `The file ${JSON.stringify(path)} ${fault}.`)] : [];
  });
}

/** The front matter with its defaults filled in, or all that is wrong with it. */
export function parseFrontMatter(written: unknown): FrontMatter | FormatProblem[] {
  const data = withoutEmptyKeys((written ?? {}) as Json);
  const result = recipeSchema.safeParse(data, { jitless: true });
  if (!result.success) return result.error.issues.flatMap((issue) => explain(issue, data));
  const problems = [
    ...contradictions(result.data),
    ...fileProblems(result.data),
    ...Object.entries(result.data.inputs).flatMap(inputProblems),
  ];
  return problems.length > 0 ? problems : result.data;
}

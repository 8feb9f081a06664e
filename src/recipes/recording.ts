import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { FileError } from '../base/errors.js';
import { readJsonFile } from '../base/json-file.js';
import { isRecord } from '../base/json.js';
import { compareText } from '../base/words.js';
import { writeWholeFile } from '../base/write-file.js';
import type { Catalog } from '../catalog/model.js';
import { formatPath, type PathKey } from '../pipelines/grammar.js';
import { jsonValue } from '../pipelines/step-schema.js';
import { allSteps, type Recipe } from './model.js';

export const RECORDING_VERSION = 1;

const callSchema = z
  .object({
    pack: z.string(),
    input: z.record(z.string(), jsonValue),
    output: jsonValue.optional(),
    error: z
      .object({ code: z.string(), message: z.string(), alias: z.string().optional(), sent: jsonValue.optional() })
      .optional(),
  })
  .refine(({ output, error }) => (output === undefined) !== (error === undefined), 'needs an output or an error');

const recordingSchema = z.object({
  version: z.literal(RECORDING_VERSION, `must be ${RECORDING_VERSION}; a higher one needs a newer packdocs`),
  recordedAt: z.iso.datetime({ offset: true }),
  /** By pack. */
  schemas: z.record(z.string(), z.string()),
  files: z.string(),
  calls: z.array(callSchema),
});

export type Recording = z.output<typeof recordingSchema>;

export const recordingFileOf = ({ file }: Recipe): string => file.replace(/\.md$/i, '.recording.json');

/** The order of keys does not count. */
function digest(value: unknown, counts: (key: string, value: unknown) => boolean = () => true): string {
  const text = JSON.stringify(value, (_key, item: unknown) => {
    if (!isRecord(item)) return item;
    const entries = Object.entries(item).filter((entry) => counts(...entry));
    return Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
  });
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** A field that is named `title` has a schema, where the keyword has a text. */
const isBinding = (keyword: string, value: unknown): boolean =>
  !(typeof value === 'string' && ['description', 'title'].includes(keyword));

/** Digests of what the answers of a server depend on, besides the calls. */
export function conditionsOf(recipe: Recipe, { packs }: Catalog): Pick<Recording, 'schemas' | 'files'> {
  const schemas = allSteps(recipe).map(({ pack: name }) => {
    const pack = packs.find((candidate) => candidate.name === name);
    return [name, digest([pack?.input, pack?.output], isBinding)] as const;
  });
  return { schemas: Object.fromEntries(schemas), files: digest(recipe.files) };
}

/** Undefined where there is none. Throws a `FileError`. */
export function readRecording(root: string, recipe: Recipe): Recording | undefined {
  const file = recordingFileOf(recipe);
  if (!existsSync(resolve(root, file))) return undefined;
  const parsed = recordingSchema.safeParse(readJsonFile(root, file).data, { jitless: true });
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  const place = path.length > 0 ? ` at "${formatPath(path as PathKey[])}"` : '';
  throw new FileError(file, `This is no recording that can be read${place}: ${message}.`);
}

export function writeRecording(root: string, recipe: Recipe, recording: Recording): Promise<void> {
  return writeWholeFile(root, recordingFileOf(recipe), `${JSON.stringify(recording, null, 2)}\n`);
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { FileError } from '../base/errors.js';
import { readJsonFile } from '../base/json-file.js';
import { isRecord } from '../base/json.js';
import { RULE_IDS } from '../verdicts/model.js';
import type { BaselineEntry } from '../verdicts/report.js';

export const BASELINE_FILE = 'packdocs-baseline.json';
const BASELINE_VERSION = 1;

const baselineSchema = z.object({
  version: z.literal(BASELINE_VERSION),
  entries: z.array(
    z.object({
      file: z.string(),
      rule: z.enum(RULE_IDS, 'this is not a rule'),
      subject: z.string(),
      token: z.string(),
      truth: z.string(),
      count: z.int().positive(),
    }),
  ),
});

/** Undefined where the project has no baseline. */
export function readBaseline(root: string): BaselineEntry[] | undefined {
  if (!existsSync(join(root, BASELINE_FILE))) return undefined;
  const { file, data } = readJsonFile(root, BASELINE_FILE);
  if (isRecord(data) && typeof data.version === 'number' && data.version > BASELINE_VERSION) {
    throw new FileError(file, `This baseline is of version ${data.version}, which needs a newer packdocs.`);
  }
  const result = baselineSchema.safeParse(data);
  if (result.success) return result.data.entries;
  const { path, message } = result.error.issues[0]!;
  throw new FileError(file, `The baseline is malformed at ${toDotPath(path) || 'its top'}: ${message}.`);
}

/** An entry to a line, which keeps diffs and merges small. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const lines = entries.map((entry) => `\n    ${JSON.stringify(entry)}`).join(',');
  return `{\n  "version": ${BASELINE_VERSION},\n  "entries": [${lines}\n  ]\n}\n`;
}

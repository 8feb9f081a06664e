import { join, resolve } from 'node:path';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { isFile } from '../base/disk.js';
import { FileError, PackdocsError } from '../base/errors.js';
import { splitFrontMatter } from '../base/front-matter.js';
import { packagePath } from '../base/package-root.js';
import { readTextFile } from '../base/text-file.js';
import { parseYaml } from '../base/yaml.js';
import type { Config } from '../config/load.js';

const DEFAULT_PRODUCER = 'deck-producer';

const grammarSchema = z
  .strictObject({
    allowed: z.array(z.string().min(1)).min(1),
    required: z.array(z.string()).default([]),
    leastVariety: z.int().positive().default(1),
    longestRun: z.int().positive().optional(),
  })
  .transform((grammar) => ({ ...grammar, allowed: [...new Set([...grammar.allowed, ...grammar.required])] }));

// Other keys are welcome at the top: a skill may serve other agents too.
const headerSchema = z.object({
  version: z.literal(1, 'Only version 1 is known').optional(),
  critic: z.string().default('deck-critic'),
  slides: grammarSchema.optional(),
});

export type Grammar = z.output<typeof grammarSchema>;

export interface Skill extends z.output<typeof headerSchema> {
  file: string;
  instructions: string;
}

export interface ProducerSkill extends Skill {
  slides: Grammar;
}

function readSkill(root: string, path: string): Skill {
  const source = readTextFile(root, path);
  const { file, text } = source;
  const split = splitFrontMatter(source);
  if (!split?.isYaml) return { ...headerSchema.parse({}), file, instructions: text.trim() };
  const yaml = parseYaml(source, split.start, split.end);
  const header = headerSchema.safeParse(yaml.data ?? {});
  if (header.success) return { ...header.data, file, instructions: text.slice(split.bodyStart).trim() };
  const { path: key, message } = header.error.issues[0]!;
  const reason = `"${toDotPath(key) || 'front matter'}" is not valid. ${message}.`;
  throw new FileError(file, reason, source.lineAt(yaml.rangeOf(key, 'key')[0]));
}

/** The project's own skill of that name, else the shipped one. A name is never a path. */
export function findSkill({ root, decks }: Config, name: string): Skill | undefined {
  if (!/^\w[\w.-]*$/.test(name)) return undefined;
  const path = [resolve(root, decks.skills), packagePath('skills')]
    .flatMap((folder) => [join(folder, `${name}.md`), join(folder, name, 'SKILL.md')])
    .find(isFile);
  return path === undefined ? undefined : readSkill(root, path);
}

export function loadProducerSkill(config: Config, name = DEFAULT_PRODUCER): ProducerSkill {
  const skill = findSkill(config, name);
  if (!skill) {
    const advice = `Write it as a Markdown file in ${config.decks.skills}/, or use "${DEFAULT_PRODUCER}".`;
    throw new PackdocsError(`There is no skill "${name}". ${advice}`);
  }
  if (!skill.slides) throw new FileError(skill.file, 'A producer skill needs "slides" in its front matter.');
  return { ...skill, slides: skill.slides };
}

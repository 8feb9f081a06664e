import { constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { FileError } from '../base/errors.js';
import { cachedReader } from '../base/file-cache.js';
import { groupBy } from '../base/group-by.js';
import { isInside } from '../base/paths.js';
import { remember } from '../base/remember.js';
import type { TextFile } from '../base/text-file.js';
import { writeWholeFile } from '../base/write-file.js';
import type { Finding } from '../verdicts/model.js';
import { Cache } from '../cache/cache.js';
import { checkProject, type CheckResult } from './check.js';
import { applyFixes, type Fixable } from './edits.js';
import { encoded } from './generate.js';
import { judgeProject } from './judge-project.js';
import { rereadProject, type Project } from './project.js';

/** A mended name can bring its fields into view, and a mended field its type. */
const MAX_ROUNDS = 10;

export interface FileFix {
  original: TextFile;
  edited: TextFile;
  applied: Fixable[];
}

/** Why a file is not ours to write, if it is not. The owner's write bit counts even for a user who may ignore it. */
function refusalOf(root: string, file: string): string | undefined {
  const path = realpathSync(resolve(root, file));
  if (!isInside(realpathSync(root), path)) return 'The file lies outside the root.';
  return statSync(path).mode & constants.S_IWUSR ? undefined : 'The file is read-only.';
}

/** Weighing has already taken the fix from each finding that is not proved. */
function fixableTest({ config, scope, truth, groups, onProgress }: Project): (finding: Finding) => finding is Fixable {
  const isPartial = truth.catalog.unresolved.length > 0;
  if (isPartial) onProgress?.('Counts, regions and slips in names are left alone while a registration is unresolved.');
  const pages = new Set([...scope.docs, ...groups.flatMap(({ docs }) => docs.flatMap(({ partials }) => partials))]);
  const mayWrite = remember((file) => {
    const refusal = refusalOf(config.root, file);
    if (refusal) onProgress?.(`Skipped ${file}: ${refusal}`);
    return !refusal;
  });
  return (finding): finding is Fixable => {
    const { fix, rule, file } = finding;
    return fix !== undefined && pages.has(file) && !(isPartial && rule === 'stale-region') && mayWrite(file);
  };
}

/** Works out the edits in memory, until none is left. Baselined findings are mended too; suppressed ones are not. */
export async function planFixes(project: Project): Promise<FileFix[]> {
  const fixes = new Map<string, FileFix>();
  const read = (file: string): TextFile => fixes.get(file)?.edited ?? project.read(file);
  let { findings } = await judgeProject(project);
  const isFixable = fixableTest(project);

  for (let round = 0; round < MAX_ROUNDS && findings.some(isFixable); round += 1) {
    for (const [file, fixable] of groupBy(findings.filter(isFixable), (finding) => finding.file)) {
      const { edited, applied } = applyFixes(read(file), fixable);
      if (applied.length === 0) continue;
      fixes.set(file, {
        original: project.read(file),
        edited,
        applied: [...(fixes.get(file)?.applied ?? []), ...applied],
      });
    }
    ({ findings } = await judgeProject(await rereadProject(project, read)));
  }
  return [...fixes.values()];
}

function stillHolds(path: string, bytes: Buffer): boolean {
  try {
    return readFileSync(path).equals(bytes);
  } catch {
    return false;
  }
}

async function writeFix(root: string, { original, edited }: FileFix): Promise<void> {
  const { file, text } = original;
  if (!stillHolds(resolve(root, file), original.encode(text)))
    throw new FileError(file, 'The file changed since it was read.');
  await writeWholeFile(root, file, encoded(original, edited.text));
}

/** Writes the planned edits, then checks the files as they now stand on disk. A file that is skipped stops no other. */
export async function writeFixes(
  project: Project,
  fixes: readonly FileFix[],
): Promise<{ written: FileFix[]; result: CheckResult }> {
  const { root } = project.config;
  const written: FileFix[] = [];
  for (const fix of fixes) {
    try {
      await writeFix(root, fix);
      written.push(fix);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      project.onProgress?.(`Skipped ${error.message}`);
    }
  }
  return { written, result: await checkProject(await rereadProject(project, cachedReader(root), new Cache())) };
}

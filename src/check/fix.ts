import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { FileError } from '../base/errors.js';
import { cachedReader } from '../base/file-cache.js';
import { groupBy } from '../base/group-by.js';
import { TextFile, type Span } from '../base/text-file.js';
import { writeWholeFile } from '../base/write-file.js';
import { loadParser } from '../claims/document/markdown.js';
import type { Finding, RuleId } from '../verdicts/model.js';
import { readBaseline } from './baseline-file.js';
import { matchBaseline } from './baseline.js';
import { checkProject, type CheckResult } from './check.js';
import { applyFixes, type Fixable } from './edits.js';
import { judgeProject } from './judge-project.js';
import { rereadProject, type Project } from './project.js';
import { verbatimSpans } from './verbatim.js';

/** A mended name can bring its fields into view, and a mended field its type. */
const MAX_ROUNDS = 10;

/** An unread registration may be the very pack that these rules miss. */
const NEED_THE_WHOLE_CATALOG: readonly RuleId[] = ['stale-count', 'unknown-name'];

export interface FileFix {
  original: TextFile;
  edited: TextFile;
  applied: Fixable[];
}

function hasOpenRegistration(findings: readonly Finding[], root: string): boolean {
  const { fresh } = matchBaseline(findings, readBaseline(root) ?? []);
  return fresh.some(({ rule }) => rule === 'unresolved-registration');
}

/** Tells which findings may be mended. A fix adds no line, so the answer holds for every round. */
async function fixableTest(
  project: Project,
  findings: readonly Finding[],
): Promise<(finding: Finding) => finding is Fixable> {
  const { config, scope, read, onProgress } = project;
  const heldBack = hasOpenRegistration(findings, config.root) ? NEED_THE_WHOLE_CATALOG : [];
  if (heldBack.length > 0) onProgress?.('Counts and names are left alone while a registration is unresolved.');
  const [docs, parse] = [new Set(scope.docs), await loadParser()];
  const verbatim = new Map<string, Span[]>();
  return (finding): finding is Fixable => {
    const { fix, rule, file, line } = finding;
    if (fix === undefined || !docs.has(file) || heldBack.includes(rule)) return false;
    if (!verbatim.has(file)) verbatim.set(file, verbatimSpans(read(file), parse));
    return !verbatim.get(file)!.some((span) => line >= span.line && line <= span.endLine);
  };
}

/** Works out the edits in memory, until none is left. Baselined findings are mended too; suppressed ones are not. */
export async function planFixes(project: Project): Promise<FileFix[]> {
  const fixes = new Map<string, FileFix>();
  const read = (file: string): TextFile => fixes.get(file)?.edited ?? project.read(file);
  let { findings } = await judgeProject(project);
  const isFixable = await fixableTest(project, findings);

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
  const bytes = original.encode(edited.text);
  if (TextFile.decode(file, bytes).text !== edited.text)
    throw new FileError(file, "The fix cannot be written in the file's encoding.");
  await writeWholeFile(root, file, bytes);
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
  return { written, result: await checkProject(await rereadProject(project, cachedReader(root))) };
}

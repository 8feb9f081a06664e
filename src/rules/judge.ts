import { setImmediate } from 'node:timers/promises';
import { FileError } from '../base/errors.js';
import { cachedReader, type ReadFile } from '../base/file-cache.js';
import { findFiles } from '../base/globs.js';
import { groupBy } from '../base/group-by.js';
import type { GroundTruth } from '../catalog/model.js';
import { loadParser } from '../claims/document/markdown.js';
import { takeDocument } from '../claims/document/parse-ahead.js';
import { readClaims, type Claim, type ClaimOf } from '../claims/index.js';
import { createPage, createReadContext, type ReadContext } from '../claims/page.js';
import type { Config } from '../config/load.js';
import { isRecipeFile } from '../recipes/files.js';
import type { Verdict } from '../verdicts/model.js';
import type { RuleDefinition } from './definition.js';
import { RULES } from './index.js';
import type { Evidence, Rule } from './rule.js';
import { namesAbsentField } from './support/held-fields.js';
import { reportUnreadable } from './unreadable-file.js';

export interface DocsToJudge {
  config: Config;
  truth: GroundTruth;
  /** Relative to the root. */
  files: readonly string[];
  wholeProject: boolean;
  /** Default: from the disk. `fix` judges its edits before it writes them. */
  read?: ReadFile;
}

const hasJudge = (rule: RuleDefinition): rule is Rule => 'judge' in rule;

/** Handlers are then read on their own thread, while this one goes on to the next page. */
function prepareHandlers(claims: readonly Claim[], { prepareHandler }: GroundTruth, config: Config): void {
  if (!prepareHandler) return;
  for (const claim of claims) {
    if (claim.kind === 'fields' && namesAbsentField(claim, config)) prepareHandler(claim.subject.name);
  }
}

async function readDocs(
  { config, truth, files, read = cachedReader(config.root) }: DocsToJudge,
  context: ReadContext,
): Promise<{ claims: Claim[]; unreadable: FileError[] }> {
  const parse = await loadParser();
  const claims: Claim[][] = [];
  const unreadable: FileError[] = [];
  for (const file of files) {
    try {
      const document = takeDocument(read(file), parse);
      const onPage = readClaims(createPage(document, context), context);
      prepareHandlers(onPage, truth, config);
      claims.push(onPage);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      unreadable.push(error);
    }
    // The native parser frees a file's memory only between turns of the event loop.
    await setImmediate();
  }
  return { claims: claims.flat(), unreadable };
}

/** A citation in one file resolves against all the docs, so a check of some files reads the others too. */
async function readRecordsElsewhere(docs: DocsToJudge, context: ReadContext): Promise<ClaimOf<'record'>[]> {
  const { config, files, wholeProject } = docs;
  if (wholeProject || config.records.length === 0) return [];
  const others = findFiles(config.root, config.docs).filter((file) => !files.includes(file));
  const { claims } = await readDocs({ ...docs, files: others }, context);
  return claims.filter((claim) => claim.kind === 'record').filter(({ role }) => role !== 'citation');
}

/** Reads the claims of each doc and puts them before every rule. A file that cannot be read stops no other. */
export async function judgeDocs(docs: DocsToJudge): Promise<Verdict[]> {
  const { config, truth, wholeProject } = docs;
  const context = createReadContext(config, truth.catalog);
  const { claims, unreadable } = await readDocs(docs, context);
  const byKind = groupBy(claims, ({ kind }) => kind);
  const evidence: Evidence = {
    config,
    truth,
    wholeProject,
    recordsElsewhere: await readRecordsElsewhere(docs, context),
    names: context.names,
    claims: <Kind extends Claim['kind']>(kind: Kind) => (byKind.get(kind) ?? []) as ClaimOf<Kind>[],
  };
  // `invalid-recipe` reports a recipe that cannot be read.
  const lost = unreadable.filter(({ file }) => !isRecipeFile(config, file));
  return [...lost.map(reportUnreadable), ...RULES.filter(hasJudge).flatMap((rule) => [...rule.judge(evidence)])];
}

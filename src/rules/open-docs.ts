import { setImmediate } from 'node:timers/promises';
import { FileError } from '../base/errors.js';
import type { ReadFile } from '../base/file-cache.js';
import { findFiles } from '../base/globs.js';
import { loadDocParser, ownPartOf, withoutShownPartials, type Doc } from '../claims/doc.js';
import { readDocClaims, sortByKind, type DocClaim } from '../claims/index.js';
import { readRecords, type RecordClaim } from '../claims/readers/records.js';
import type { Config } from '../config/load.js';
import { isRecipeFile } from '../recipes/files.js';
import type { Verdict } from '../verdicts/model.js';
import { weigh } from '../weigh/weigh.js';
import type { RuleDefinition } from './definition.js';
import { RULES } from './index.js';
import type { DocRule } from './rule.js';
import { reportGaps, reportUnreadable } from './unreadable-file.js';

export interface DocsToOpen {
  config: Config;
  /** Relative to the root. */
  files: readonly string[];
  wholeProject: boolean;
  /** `fix` judges its edits before it writes them, so this need not be the disk. */
  read: ReadFile;
}

export interface OpenDocs {
  docs: Doc[];
  verdicts: Verdict[];
}

const isDocRule = (rule: RuleDefinition): rule is DocRule => 'judgeDocs' in rule;

/** Gives the errors of the files that cannot be read, none of which stops another. */
async function forEachDoc({ config, files, read }: DocsToOpen, visit: (doc: Doc) => void): Promise<FileError[]> {
  const parse = await loadDocParser(config, read);
  const unreadable: FileError[] = [];
  for (const file of files) {
    try {
      visit(parse(read(file)));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      unreadable.push(error);
    }
    // The native parser frees a file's memory only between turns of the event loop.
    await setImmediate();
  }
  return unreadable;
}

/** A citation in one file resolves against all the docs, so a check of some files reads the others too. */
async function readRecordsElsewhere(request: DocsToOpen): Promise<RecordClaim[]> {
  const { config, files, wholeProject } = request;
  if (wholeProject || config.records.length === 0) return [];
  const others = findFiles(config.root, config.docs).filter((file) => !files.includes(file));
  const records: RecordClaim[][] = [];
  await forEachDoc({ ...request, files: others }, (doc) => records.push([...readRecords(ownPartOf(doc), config)]));
  return records.flat().filter(({ role }) => role !== 'citation');
}

/** The first half of a check, which needs no catalog: parses the docs, and judges their links, quotes and records. */
export async function openDocs(request: DocsToOpen): Promise<OpenDocs> {
  const { config } = request;
  const docs: Doc[] = [];
  const claims: DocClaim[][] = [];
  const unreadable = await forEachDoc(request, (doc) => {
    claims.push(readDocClaims(ownPartOf(doc), config));
    docs.push(doc);
  });
  const evidence = { config, claims: sortByKind(claims.flat()), recordsElsewhere: await readRecordsElsewhere(request) };
  // `invalid-recipe` reports a recipe that cannot be read.
  const lost = unreadable.filter(({ file }) => !isRecipeFile(config, file)).map(reportUnreadable);
  const judged = RULES.filter(isDocRule).flatMap((rule) => [...rule.judgeDocs(evidence)]);
  return { docs: withoutShownPartials(docs), verdicts: lost.concat(reportGaps(docs), weigh(judged, { config, docs })) };
}

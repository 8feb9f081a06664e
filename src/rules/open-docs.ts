// The first half of a check, which needs no catalog: parses the docs, and judges their links, quotes and records.
import { setImmediate } from 'node:timers/promises';
import { FileError } from '../base/errors.js';
import type { ReadFile } from '../base/file-cache.js';
import { findFiles } from '../base/globs.js';
import type { TextFile } from '../base/text-file.js';
import { Cache, type Ledger } from '../cache/cache.js';
import {
  lazyDoc,
  loadDocParser,
  ownPartOf,
  summaryOf,
  withoutShownPartials,
  type DocSummary,
  type ParsedDoc,
} from '../claims/doc.js';
import { readDocClaims, sortByKind } from '../claims/index.js';
import { readRecords, type RecordClaim } from '../claims/readers/records.js';
import type { Config } from '../config/load.js';
import { isRecipeFile } from '../recipes/files.js';
import type { Verdict } from '../verdicts/model.js';
import { pack, unpack, type PackedVerdicts } from '../verdicts/packed.js';
import { weigh } from '../weigh/weigh.js';
import type { RuleDefinition } from './definition.js';
import { RULES } from './index.js';
import type { DocRule, RecordRule } from './rule.js';
import { reportGaps, reportUnreadable } from './unreadable-file.js';

export interface DocsToOpen {
  config: Config;
  /** Relative to the root. */
  files: readonly string[];
  wholeProject: boolean;
  /** `fix` and the editor judge text that is not yet written, so this need not be the disk. */
  read: ReadFile;
  /** Verdicts that come from it have no grounds. */
  cache?: Cache;
  onPage?: (done: number, total: number) => void;
}

export interface OpenDocs {
  docs: ParsedDoc[];
  verdicts: Verdict[];
}

interface OpenPage {
  doc: ParsedDoc;
  records: RecordClaim[];
  verdicts: Verdict[];
}

interface KeptPage {
  summary: DocSummary;
  records: RecordClaim[];
  verdicts: PackedVerdicts;
}

type Parse = (source: TextFile) => ParsedDoc;

const isDocRule = (rule: RuleDefinition): rule is DocRule => 'judgeDocs' in rule;
const isRecordRule = (rule: RuleDefinition): rule is RecordRule => 'judgeRecords' in rule;

function judgePage(doc: ParsedDoc, config: Config, { once }: Ledger): OpenPage {
  const own = ownPartOf(doc);
  const evidence = { config, once, claims: sortByKind(readDocClaims(own, config)) };
  const judged = RULES.filter(isDocRule).flatMap((rule) => [...rule.judgeDocs(evidence)]);
  return { doc, records: [...readRecords(own, config)], verdicts: weigh(judged, [doc]) };
}

async function openPage(
  source: TextFile,
  parse: Parse,
  { config, read }: DocsToOpen,
  ledger: Ledger,
): Promise<OpenPage> {
  const kept = ledger.recall<KeptPage>(source.file, source.digest);
  const recalled = kept && lazyDoc(source, kept.summary, read, parse);
  if (recalled) return { doc: recalled, records: kept.records, verdicts: unpack(kept.verdicts) };
  try {
    const page = ledger.observe(() => judgePage(parse(source), config, ledger));
    const toKeep: KeptPage = { summary: summaryOf(page.doc), records: page.records, verdicts: pack(page.verdicts) };
    ledger.keep(source.file, toKeep, source.digest);
    return page;
  } finally {
    // The native parser frees a file's memory only between turns of the event loop.
    await setImmediate();
  }
}

/** A file that cannot be read stops no other. */
async function openPages(request: DocsToOpen): Promise<{ pages: OpenPage[]; unreadable: FileError[] }> {
  const { config, files, read, cache = new Cache(), onPage } = request;
  const [parse, ledger] = [await loadDocParser(config, read), cache.ledger('docs', config)];
  const [pages, unreadable]: [OpenPage[], FileError[]] = [[], []];
  for (const [index, file] of files.entries()) {
    onPage?.(index, files.length);
    try {
      pages.push(await openPage(read(file), parse, request, ledger));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      unreadable.push(error);
    }
  }
  return { pages, unreadable };
}

/** A citation in one file resolves against all the docs, so a check of some files reads the others too. */
async function readRecordsElsewhere(request: DocsToOpen): Promise<RecordClaim[]> {
  const { config, files, wholeProject } = request;
  if (wholeProject || config.records.length === 0) return [];
  const others = findFiles(config.root, config.docs).filter((file) => !files.includes(file));
  const { pages } = await openPages({ ...request, files: others });
  return pages.flatMap(({ records }) => records).filter(({ role }) => role !== 'citation');
}

export async function openDocs(request: DocsToOpen): Promise<OpenDocs> {
  const { pages, unreadable } = await openPages(request);
  const docs = pages.map(({ doc }) => doc);
  const [records, elsewhere] = [pages.flatMap((page) => page.records), await readRecordsElsewhere(request)];
  const verdicts = [
    // `invalid-recipe` reports a recipe that cannot be read.
    unreadable.filter(({ file }) => !isRecipeFile(request.config, file)).map(reportUnreadable),
    reportGaps(docs),
    ...pages.map((page) => page.verdicts),
    ...RULES.filter(isRecordRule).map((rule) => [...rule.judgeRecords(records, elsewhere)]),
  ];
  return { docs: withoutShownPartials(docs), verdicts: verdicts.flat() };
}

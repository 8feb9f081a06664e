import type { Page, ReadContext, Reader } from './page.js';
import { readCalls } from './readers/calls.js';
import { readChains } from './readers/chains.js';
import { readCountLabels } from './readers/count-labels.js';
import { readCounts } from './readers/counts.js';
import { readFieldBullets } from './readers/field-bullets.js';
import { readFieldLines } from './readers/field-lines.js';
import { readFieldParagraphs } from './readers/field-paragraphs.js';
import { readFieldTables } from './readers/field-tables.js';
import { readLabelledFields } from './readers/labelled-fields.js';
import { readLinks } from './readers/links.js';
import { readNearbyFields } from './readers/nearby-fields.js';
import { readPaths } from './readers/paths.js';
import { readProseNames } from './readers/prose-names.js';
import { readQuotes } from './readers/quotes.js';
import { readRecords } from './readers/records.js';
import { readSignatures } from './readers/signatures.js';
import { readSiteUrls } from './readers/site-urls.js';
import { readStatuses } from './readers/statuses.js';
import { readToolLists } from './readers/tool-lists.js';

/** One reader for each written form. Where two read the same words, the rules heed the first. */
const READERS = [
  readCounts,
  readCountLabels,
  readToolLists,
  readProseNames,
  readFieldTables,
  readFieldBullets,
  readFieldLines,
  readSignatures,
  readLabelledFields,
  readFieldParagraphs,
  readCalls,
  readNearbyFields,
  readChains,
  readStatuses,
  readLinks,
  readPaths,
  readQuotes,
  readRecords,
  readSiteUrls,
] satisfies Reader<{
  kind: string;
}>[];

type Yielded<T> = T extends Iterable<infer Item> ? Item : never;

export type Claim = Yielded<ReturnType<(typeof READERS)[number]>>;
export type ClaimOf<Kind extends Claim['kind']> = Extract<Claim, { kind: Kind }>;

export function readClaims(page: Page, context: ReadContext): Claim[] {
  const claims: Claim[] = [];
  for (const read of READERS as Reader<Claim>[]) for (const claim of read(page, context)) claims.push(claim);
  return claims;
}

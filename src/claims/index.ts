import { groupBy } from '../base/group-by.js';
import type { Config } from '../config/load.js';
import type { Doc, DocReader } from './doc.js';
import type { Page, ReadContext, Reader } from './page.js';
import { readCalls } from './readers/calls.js';
import { readChains } from './readers/chains.js';
import { readCountLabels } from './readers/count-labels.js';
import { readCounts } from './readers/counts.js';
import { readFieldBullets } from './readers/field-bullets.js';
import { readFieldLines } from './readers/field-lines.js';
import { readFieldParagraphs } from './readers/field-paragraphs.js';
import { readFieldTables } from './readers/field-tables.js';
import { readFormerNames } from './readers/former-names.js';
import { readLabelledFields } from './readers/labelled-fields.js';
import { readLinks } from './readers/links.js';
import { readNamePatterns } from './readers/name-patterns.js';
import { readNearbyFields } from './readers/nearby-fields.js';
import { readPaths } from './readers/paths.js';
import { readPrefixedNames } from './readers/prefixed-names.js';
import { readProseNames } from './readers/prose-names.js';
import { readQuotes } from './readers/quotes.js';
import { readSignatures } from './readers/signatures.js';
import { readSiteUrls } from './readers/site-urls.js';
import { readStatuses } from './readers/statuses.js';
import { readToolLists } from './readers/tool-lists.js';
import { readSurface } from './surface/index.js';

/** The readers of what a doc says about files and addresses. They need no catalog. */
const DOC_READERS = [readLinks, readPaths, readQuotes, readSiteUrls] satisfies DocReader<{
  kind: string;
}>[];

/** The readers of what it says about packs. Where two read the same words, the rules heed the first. */
const READERS = [
  readCounts,
  readCountLabels,
  readPrefixedNames,
  readToolLists,
  readProseNames,
  readNamePatterns,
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
  readSurface,
  readFormerNames,
] satisfies Reader<{ kind: string }>[];

type Yielded<T> = T extends Iterable<infer Item> ? Item : never;

export type DocClaim = Yielded<ReturnType<(typeof DOC_READERS)[number]>>;
export type PackClaim = Yielded<ReturnType<(typeof READERS)[number]>>;

export function readDocClaims(doc: Doc, config: Config): DocClaim[] {
  return DOC_READERS.flatMap((read: DocReader<DocClaim>) => [...read(doc, config)]);
}

export function readPackClaims(page: Page, context: ReadContext): PackClaim[] {
  const claims: PackClaim[] = [];
  for (const read of READERS as Reader<PackClaim>[]) for (const claim of read(page, context)) claims.push(claim);
  return claims;
}

/** Gives the claims of one kind, in the order of the files. */
export type ClaimsByKind<Claim extends { kind: string }> = <Kind extends Claim['kind']>(
  kind: Kind,
) => readonly Extract<Claim, { kind: Kind }>[];

export function sortByKind<Claim extends { kind: string }>(claims: Claim[]): ClaimsByKind<Claim> {
  const byKind = groupBy(claims, ({ kind }) => kind);
  return <Kind>(kind: Kind & string) => (byKind.get(kind) ?? []) as Extract<Claim, { kind: Kind }>[];
}

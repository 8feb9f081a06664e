import type { Page, ReadContext, Reader } from './page.js';
import { readCounts } from './readers/counts.js';
import { readLinks } from './readers/links.js';
import { readPaths } from './readers/paths.js';
import { readQuotes } from './readers/quotes.js';
import { readRecords } from './readers/records.js';
import { readSiteUrls } from './readers/site-urls.js';

/** One reader for each written form. */
const READERS = [readCounts, readLinks, readPaths, readQuotes, readRecords, readSiteUrls] satisfies Reader<{
  kind: string;
}>[];

type Yielded<T> = T extends Iterable<infer Item> ? Item : never;

export type Claim = Yielded<ReturnType<(typeof READERS)[number]>>;
export type ClaimOf<Kind extends Claim['kind']> = Extract<Claim, { kind: Kind }>;

export function readClaims(page: Page, context: ReadContext): Claim[] {
  return READERS.flatMap((read: Reader<Claim>) => [...read(page, context)]);
}

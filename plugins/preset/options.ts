import type { Options as ClassicOptions } from '@docusaurus/preset-classic';
import * as z from 'zod';
import { PackdocsError } from '../../src/base/errors.js';
import { didYouMean } from '../../src/base/nearest.js';

export interface SiteOptions {
  /** The config file, relative to the site. Default: the nearest one in the site's folder or above it. */
  config?: string;
  /** The project's root, relative to the site. Default: the config file's folder. */
  root?: string;
  /** What the generated routes start with. Default: `/`, and `/packdocs` for a route that the site already has. */
  routeBasePath?: string;
  /** The folder of notes that extend generated pages, relative to the site. Default: `_pack-notes` in the docs. */
  notes?: string;
  /** Where a pack answers `POST <restUrl>/<name>`. Recipes show curl commands only where this is known. */
  restUrl?: string;
  /** The command that the install page gives to clients, or one for each server. Default: from the package's manifest. */
  launch?: string[] | Record<string, string[]>;
  /** The address of a line, in a file relative to the root. Default: from the repository's GitHub or GitLab remote. */
  sourceUrl?: (file: string, line: number) => string | undefined;
  /** Whether drift fails a build. The dev server only ever warns. Default: `throw`. */
  onDrift?: 'throw' | 'warn';
}

/** The options of the classic preset, and packdocs' own under one key. */
export type Options = ClassicOptions & { packdocs?: SiteOptions };

const text = z.string('must be a string').optional();
const command = z.array(z.string()).min(1);
const schema = z.strictObject({
  config: text,
  root: text,
  routeBasePath: text,
  notes: text,
  restUrl: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).optional(),
  launch: z
    .union(
      [command, z.record(z.string(), command)],
      'must be a list of a program and its arguments, or one for each server',
    )
    .optional(),
  sourceUrl: z
    .custom<SiteOptions['sourceUrl']>((value) => typeof value === 'function', 'must be a function')
    .optional(),
  onDrift: z.enum(['throw', 'warn'], 'must be "throw" or "warn"').optional(),
});

export function validateOptions(options: unknown = {}): SiteOptions {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0]!;
    throw new PackdocsError(`The preset has no option "packdocs.${key}".${didYouMean(key, Object.keys(schema.shape))}`);
  }
  const reason = issue.path.length === 0 ? 'must be an object' : issue.message;
  throw new PackdocsError(`The preset's option "${['packdocs', ...issue.path].join('.')}" ${reason}.`);
}

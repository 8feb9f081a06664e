import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Plugin } from '@docusaurus/types';
import * as z from 'zod';
import { readJsonFile } from '../../src/base/json-file.js';
import { relativePath } from '../../src/base/paths.js';
import { writeWholeFile } from '../../src/base/write-file.js';
import { countOf } from '../../src/catalog/counts.js';
import type { Catalog } from '../../src/catalog/model.js';
import { readSnapshot } from '../../src/catalog/snapshot.js';
import type { Config } from '../../src/config/load.js';
import { say } from '../gate/messages.js';
import { catalogFileOf, type Version } from './version.js';

/** What a version's pages were written about. */
export interface Frozen {
  catalog: Catalog;
  /** The totals of the config's `counts` at that time. */
  counts: Record<string, number>;
}

type Truth = () => Promise<{ catalog: Catalog; config: Config }>;

const savedCounts = z.object({ counts: z.record(z.string(), z.number()) }).catch({ counts: {} });

/** The file is a saved catalog, which may also hold `counts`. Undefined where the version has none. */
export function readFrozen(siteDir: string, version: Version): Frozen | undefined {
  const file = catalogFileOf(siteDir, version);
  if (!existsSync(file)) return undefined;
  return { catalog: readSnapshot(siteDir, file), ...savedCounts.parse(readJsonFile(siteDir, file).data) };
}

async function freeze(siteDir: string, version: Version, truth: Truth): Promise<void> {
  const { catalog, config } = await truth();
  const counts = Object.fromEntries(Object.keys(config.counts).map((name) => [name, countOf(name, catalog, config)]));
  const file = relativePath(siteDir, catalogFileOf(siteDir, version));
  await writeWholeFile(siteDir, file, `${JSON.stringify({ ...catalog, counts }, null, 2)}\n`);
  say(`Froze the catalog in ${file}. Commit it with the version.`);
}

/** Makes each `docs:version` command freeze the catalog too. */
export function freezeWithVersions(siteDir: string, truth: Truth): NonNullable<Plugin['extendCli']> {
  return (cli) => {
    for (const command of cli.commands) {
      const [matched, instance] = /^docs:version(?::(.+))?$/.exec(command.name()) ?? [];
      if (!matched) continue;
      // Emitted when Docusaurus's own action has begun, and has written nothing yet.
      command.on(`command:${matched}`, () => {
        const [name = ''] = command.args as string[];
        const folder = join(siteDir, `${instance ? `${instance}_` : ''}versioned_docs`, `version-${name}`);
        // Docusaurus refuses such a name, and the catalog of a version that exists must stay as it is.
        if (basename(name) === name && !existsSync(folder)) void freeze(siteDir, { name, instance }, truth);
      });
    }
  };
}

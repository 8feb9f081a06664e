import { resolve } from 'node:path';
import { findFiles } from '../../src/base/globs.js';
import { BASELINE_FILE } from '../../src/check/baseline-file.js';
import { CONFIG_FILES, type Config } from '../../src/config/load.js';

function filesOf({ root, source = [], docs, cookbook, counts, snapshot }: Config): string[] {
  const globs = [source, docs, cookbook ? [cookbook] : [], ...Object.values(counts).map(({ files }) => files)];
  return [...globs.flatMap((list) => findFiles(root, list)), ...(snapshot ? [snapshot] : [])];
}

/** The files that a check reads, or would read if they were there. `config` is that of the last check that ran. */
export function inputsOf(location: { root: string; config?: string }, config: Config | undefined): string[] {
  const found = config ? [config, ...(config.servers ?? [])].flatMap(filesOf) : [];
  const files = [...CONFIG_FILES, BASELINE_FILE, location.config, ...found];
  return files.flatMap((file) => (file ? [resolve(location.root, file)] : []));
}

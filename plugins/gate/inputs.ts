import { resolve } from 'node:path';
import { findFiles } from '../../src/base/globs.js';
import { BASELINE_FILE } from '../../src/check/baseline-file.js';
import { CONFIG_FILES, type Config } from '../../src/config/load.js';

function globsOf({ source = [], docs, cookbook, counts }: Config): string[][] {
  return [source, docs, cookbook ? [cookbook] : [], ...Object.values(counts).map(({ files }) => files)];
}

/** The files that a check reads, or would read if they were there. `config` is that of the last check that ran. */
export function inputsOf(
  location: { root: string; config?: string },
  config: Config | undefined,
  notesFolder: string,
): string[] {
  const named = [...CONFIG_FILES, BASELINE_FILE, location.config, config?.snapshot];
  const found = config ? globsOf(config).flatMap((globs) => findFiles(config.root, globs)) : [];
  return [...named, ...found, notesFolder].flatMap((file) => (file ? [resolve(location.root, file)] : []));
}

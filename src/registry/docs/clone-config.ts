import { basename } from 'node:path';
import { findConfigFile, isCodeConfig, loadConfig, serversOf, type Config } from '../../config/load.js';
import { isInside } from '../../base/paths.js';
import { PackdocsError } from '../../base/errors.js';
import { confinedPath } from '../confine.js';
import { runGit } from '../repos/run-git.js';

const LINK_MODE = '120000';

/** Absolute, or with `..`, also in a branch of a glob. */
const LEAVES_ROOT = /(?:^|[!{(,|])(?:[/\\]|[a-z]:)|\.\\?\./i;

function pathsOf({ source, snapshot, docs, reference, cookbook, counts, repos }: Config): string[] {
  const counted = Object.values(counts).flatMap(({ files }) => files);
  return [source, snapshot, docs, reference, cookbook, counted, Object.values(repos)].flatMap((paths) => paths ?? []);
}

async function linksIn(clone: string): Promise<string[]> {
  const entries = (await runGit(['ls-files', '--stage', '-z'], { cwd: clone })).split('\0');
  return entries.filter((entry) => entry.startsWith(LINK_MODE)).map((entry) => entry.slice(entry.indexOf('\t') + 1));
}

/** A clone is a stranger's, and findings quote what they read: it may run no code, and name no file outside itself. */
export async function refuseUnsafeClone(clone: string): Promise<void> {
  for (const link of await linksIn(clone)) confinedPath(clone, link, 'the clone, since it is a symbolic link');
  const file = findConfigFile(clone, { upward: false });
  if (file && isCodeConfig(file)) {
    throw new PackdocsError(`${basename(file)} is code, which is never run from a clone. Write it as YAML or JSON.`);
  }
  const config = await loadConfig({ root: clone });
  for (const part of config ? [config, ...serversOf(config)] : []) {
    const outside = isInside(clone, part.home) ? pathsOf(part).find((path) => LEAVES_ROOT.test(path)) : part.name;
    if (outside) throw new PackdocsError(`${part.file} names "${outside}", which may lie outside the clone.`);
  }
}

// The dev server reads the source anew after each edit, but cannot rebuild a server that runs from compiled code.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { findFiles } from '../../src/base/globs.js';
import type { CheckResult } from '../../src/check/check.js';
import { serversOf } from '../../src/config/load.js';
import type { Checked } from './check-site.js';

const ADVICE = 'Rebuild the server, then save a page or a recipe.';

function wasSourceEdited({ config }: CheckResult, since: number): boolean {
  const files = serversOf(config).flatMap(({ root, source = [] }) => findFiles(root, source));
  return files.some((file) => statSync(resolve(config.root, file)).mtimeMs > since);
}

/** Keeps what an old build of the server did from passing for drift in the docs. */
export async function allowForOldServer(
  checked: Checked,
  startedAt: number,
  checkOffline: () => Promise<Checked>,
): Promise<Checked> {
  const errorOf = (id: string): string | undefined =>
    checked.result.findings.find(({ rule, severity }) => rule === id && severity === 'error')?.message;
  const [mismatch, failure] = [errorOf('server-mismatch'), errorOf('recipe-failed')];
  if (!(mismatch ?? failure) || !wasSourceEdited(checked.result, startedAt)) return checked;
  if (!mismatch) {
    return { ...checked, stale: `The source was edited, and the server that ran the recipes may be older. ${ADVICE}` };
  }
  const stale = `The server is older than its source, so no recipe was run. ${mismatch} ${ADVICE}`;
  return { ...(await checkOffline()), stale };
}

import { resolve } from 'node:path';
import { PackdocsError } from '../../base/errors.js';
import { loadConfig, serversOf } from '../../config/load.js';
import type { Report } from '../../verdicts/report.js';
import { confinedPath } from '../confine.js';
import type { PackContext } from '../context.js';
import { PackError } from '../errors.js';
import { refuseUnsafeClone } from './clone-config.js';

/** Findings quote the files that they are about, so a caller may name none outside the root. */
function requireInRoot(root: string, file: string): void {
  if (!confinedPath(root, file, 'the root')) {
    throw new PackError('not_found', `There is no file ${JSON.stringify(file)} in the root.`);
  }
}

/** The gate, never live, on the project or on a clone. The config is read anew, since the caller may have just edited it. */
export async function checkDocs(files: string[] | undefined, context: PackContext, session?: string): Promise<Report> {
  const root = session === undefined ? context.root : context.sessions.folderOf(session);
  for (const file of files ?? []) requireInRoot(root, file);
  const { check } = await import('../../check/check.js');
  const configFile = session === undefined ? context.config.file : undefined;
  const location = { root, config: configFile && resolve(root, configFile) };
  try {
    if (session !== undefined) await refuseUnsafeClone(root);
    const config = await loadConfig(location);
    if (config && serversOf(config).some(({ server, source, snapshot }) => server && !source && !snapshot)) {
      throw new PackdocsError(
        'docs.check never starts a server or calls one: add "source" or "snapshot" to the config.',
      );
    }
    return await check({ ...location, files: files?.length ? files : undefined });
  } catch (error) {
    throw error instanceof PackdocsError ? new PackError('check_failed', error.message) : error;
  }
}

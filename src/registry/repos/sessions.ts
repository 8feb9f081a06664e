import { mkdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { formatBytes, LIMITS } from '../../base/limits.js';
import { confinedPath } from '../confine.js';
import { failingAs, PackError } from '../errors.js';
import { newId } from '../ids.js';

const SESSION_ID = /^session_[0-9a-f]+$/;

/** A session is a folder of its own, which holds one clone. */
export class Sessions {
  constructor(private readonly folder: string) {}

  /** The session exists only once `fill` has succeeded. */
  async create<Filled>(fill: (folder: string) => Promise<Filled>): Promise<Filled & { session_id: string }> {
    const id = `session_${newId()}`;
    const partial = join(this.folder, `${id}.partial`);
    await mkdir(partial, { recursive: true });
    try {
      const filled = await fill(partial);
      await rename(partial, join(this.folder, id));
      return { session_id: id, ...filled };
    } finally {
      await rm(partial, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  folderOf(id: string): string {
    const folder = SESSION_ID.test(id) && confinedPath(this.folder, id, 'the sessions');
    if (folder) return folder;
    throw new PackError('not_found', `The session ${JSON.stringify(id)} was not found.`);
  }

  async read(id: string, path: string): Promise<Buffer> {
    const quoted = JSON.stringify(path);
    const real = confinedPath(this.folderOf(id), path, 'the session');
    if (!real) throw new PackError('not_found', `There is no file ${quoted} in the session.`);
    return failingAs('repo_failed', `${quoted} cannot be read`, async () => {
      const stats = await stat(real);
      if (!stats.isFile()) throw new PackError('invalid_input', `${quoted} is not a file.`);
      if (stats.size > LIMITS.artifactBytes) {
        const limit = formatBytes(LIMITS.artifactBytes);
        throw new PackError('invalid_input', `${quoted} is ${stats.size} bytes, over the limit of ${limit}.`);
      }
      return readFile(real);
    });
  }
}

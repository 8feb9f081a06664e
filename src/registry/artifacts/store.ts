import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isFile } from '../../base/disk.js';
import { formatBytes, LIMITS } from '../../base/limits.js';
import { compareText } from '../../base/words.js';
import { confinedPath } from '../confine.js';
import { failingAs, PackError } from '../errors.js';
import { contentTypeOf, keyOf, newName, parseKey, type ArtifactName } from './names.js';

const METADATA_VERSION = 1;
const STORE = 'the artifact store';
const UNKNOWN_TYPE = 'application/octet-stream';

export interface Artifact {
  artifact_key: string;
  filename: string;
  namespace: string;
  size: number;
  content_type: string;
}

export interface StoredArtifact extends Artifact {
  bytes: Buffer;
  sha256: string;
}

export interface NewArtifact {
  bytes: Buffer;
  filename: string;
  namespace: string;
  content_type?: string;
}

export interface ArtifactFilter {
  namespace?: string;
  filename?: string;
  limit: number;
}

const metadataKey = ({ namespace, id }: ArtifactName): string => `${namespace}/.${id}.json`;

/** Each artifact is a plain file at its key, with a hidden file beside it for its content type. */
export class ArtifactStore {
  constructor(private readonly folder: string) {}

  async put({ bytes, filename, namespace, content_type }: NewArtifact): Promise<Artifact> {
    if (bytes.length > LIMITS.artifactBytes) {
      const limit = formatBytes(LIMITS.artifactBytes);
      throw new PackError('invalid_input', `The content is ${bytes.length} bytes, over the limit of ${limit}.`);
    }
    const name = newName(namespace, filename);
    const type = content_type ?? contentTypeOf(filename) ?? (isUtf8(bytes) ? 'text/plain' : UNKNOWN_TYPE);
    await failingAs('artifact_failed', 'The artifact cannot be written', () => this.#write(name, bytes, type));
    return { artifact_key: keyOf(name), filename, namespace, size: bytes.length, content_type: type };
  }

  /** Size and digest come from the bytes on disk, not from what was recorded about them. */
  async get(key: string): Promise<StoredArtifact> {
    await this.exists();
    const path = confinedPath(this.folder, key, STORE);
    const name = parseKey(key);
    if (!name || !path || !isFile(path)) {
      throw new PackError('not_found', `The artifact ${JSON.stringify(key)} was not found in the store.`);
    }
    return failingAs('artifact_failed', 'The artifact cannot be read', async () => {
      const bytes = await readFile(path);
      return { ...(await this.#describe(name)), bytes, sha256: createHash('sha256').update(bytes).digest('hex') };
    });
  }

  /** Newest first. */
  async list({ namespace, filename = '', limit }: ArtifactFilter): Promise<{ artifacts: Artifact[]; total: number }> {
    if (!(await this.exists())) return { artifacts: [], total: 0 };
    return failingAs('artifact_failed', 'The artifact store cannot be listed', async () => {
      const names = (await this.#names(namespace))
        .filter((name) => name.filename.toLowerCase().includes(filename.toLowerCase()))
        .sort((a, b) => compareText(b.id, a.id));
      const artifacts = await Promise.all(names.slice(0, limit).map((name) => this.#describe(name)));
      return { artifacts, total: names.length };
    });
  }

  /** False until the first artifact is put. Throws `artifact_failed` where no store can be. */
  exists(): Promise<boolean> {
    return failingAs('artifact_failed', 'There is no artifact store', () => {
      try {
        if (statSync(this.folder).isDirectory()) return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
        throw error;
      }
      throw new Error(`${this.folder} is not a folder.`);
    });
  }

  /** The rename comes last, so that a key names a whole artifact or none. */
  async #write(name: ArtifactName, bytes: Buffer, contentType: string): Promise<void> {
    await mkdir(confinedPath(this.folder, name.namespace, STORE) ?? join(this.folder, name.namespace), {
      recursive: true,
    });
    const metadata = join(this.folder, metadataKey(name));
    const partial = `${metadata}.partial`;
    try {
      await writeFile(partial, bytes, { flush: true });
      await writeFile(metadata, JSON.stringify({ version: METADATA_VERSION, content_type: contentType }));
      await rename(partial, join(this.folder, keyOf(name)));
    } catch (error) {
      await Promise.all([partial, metadata].map((path) => rm(path, { force: true })));
      throw error;
    }
  }

  /** Follows no symbolic link. */
  async #names(only?: string): Promise<ArtifactName[]> {
    const entries = await readdir(this.folder, { withFileTypes: true });
    const namespaces = entries.filter((entry) => entry.isDirectory() && (!only || entry.name === only));
    const names = namespaces.map(async ({ name: namespace }) => {
      const files = await readdir(join(this.folder, namespace), { withFileTypes: true });
      return files.flatMap((file) => (file.isFile() && parseKey(`${namespace}/${file.name}`)) || []);
    });
    return (await Promise.all(names)).flat();
  }

  async #describe(name: ArtifactName): Promise<Artifact> {
    const { filename, namespace } = name;
    const { size } = await stat(join(this.folder, keyOf(name)));
    const content_type = (await this.#recordedType(name)) ?? contentTypeOf(filename) ?? UNKNOWN_TYPE;
    return { artifact_key: keyOf(name), filename, namespace, size, content_type };
  }

  /** Lost or damaged metadata does not lose the artifact. */
  async #recordedType(name: ArtifactName): Promise<string | undefined> {
    try {
      const path = confinedPath(this.folder, metadataKey(name), STORE);
      const type: unknown = path && JSON.parse(await readFile(path, 'utf8')).content_type;
      return typeof type === 'string' ? type : undefined;
    } catch {
      return undefined;
    }
  }
}

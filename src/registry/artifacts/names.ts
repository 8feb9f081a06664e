import { extname } from 'node:path';
import { own } from '../../base/json.js';
import { PackError } from '../errors.js';
import { newId } from '../ids.js';

/** With the id in front, a name still fits the 255 bytes that file systems allow. */
const LONGEST_NAME = 200;
const KEY = /^(?<namespace>[^/]+)\/(?<id>[0-9a-f]{20})-(?<filename>[^/]+)$/;

const CONTENT_TYPES: Record<string, string> = {
  '.csv': 'text/csv',
  '.gif': 'image/gif',
  '.html': 'text/html',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.json': 'application/json',
  '.md': 'text/markdown',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.yaml': 'application/yaml',
  '.yml': 'application/yaml',
};

export interface ArtifactName {
  namespace: string;
  id: string;
  filename: string;
}

function requirePlainName(field: string, name: string): void {
  const refuse = (reason: string): PackError => new PackError('invalid_input', `"${field}" ${reason}.`);
  if (name.trim() !== name) throw refuse('must not begin or end with white space');
  if (name === '.' || name === '..' || /[/\\\p{Cc}\p{Cs}]/u.test(name)) {
    throw refuse(`must be a plain name, with no folders or control characters, not ${JSON.stringify(name)}`);
  }
  if (Buffer.byteLength(name) > LONGEST_NAME) throw refuse(`is longer than the limit of ${LONGEST_NAME} bytes`);
}

export function newName(namespace: string, filename: string): ArtifactName {
  requirePlainName('namespace', namespace);
  requirePlainName('filename', filename);
  return { namespace, id: newId(), filename };
}

export function keyOf({ namespace, id, filename }: ArtifactName): string {
  return `${namespace}/${id}-${filename}`;
}

export function parseKey(key: string): ArtifactName | undefined {
  return KEY.exec(key)?.groups as ArtifactName | undefined;
}

export function contentTypeOf(filename: string): string | undefined {
  return own(CONTENT_TYPES, extname(filename).toLowerCase());
}

import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInside } from '../../base/paths.js';
import { confinedPath } from '../confine.js';
import { PackError } from '../errors.js';
import { runGit } from './run-git.js';

export type Origin =
  { kind: 'repository'; address: string; protocol: string } | { kind: 'folder'; path: string; isRoot: boolean };

const SCHEME = /^([a-z][a-z\d+.-]*):\/\//i;
const SCP_LIKE = /^\w[\w.-]*@[a-z\d][a-z\d.-]*:[\w~/][^\s]*$/i;
const REMOTE_PROTOCOLS = ['https', 'http', 'ssh'];

const refuse = (reason: string): PackError => new PackError('invalid_input', `"url" ${reason}.`);

function remoteProtocol(url: string): string {
  if (SCP_LIKE.test(url)) return 'ssh';
  const parsed = SCHEME.test(url) && URL.canParse(url) ? new URL(url) : undefined;
  const protocol = parsed?.protocol.slice(0, -1) ?? '';
  if (!parsed || !REMOTE_PROTOCOLS.includes(protocol)) throw refuse('must be a local path, or use https, http or ssh');
  if (parsed.password) throw refuse("must not hold a password: use git's credential helper");
  if (!/^[\w[]/.test(parsed.host) || !/^(?:\w|$)/.test(parsed.username)) throw refuse('has a malformed host');
  return protocol;
}

function pathOfFileUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    throw refuse('is not the address of a local file');
  }
}

/** Where the folder's own repository keeps its objects. git is told where to look, or it would search upwards. */
async function gitFolders(folder: string): Promise<{ own: string; common: string } | undefined> {
  const isBare = ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));
  const marker = existsSync(join(folder, '.git')) ? join(folder, '.git') : isBare && folder;
  if (!marker) return undefined;
  const found = await runGit([`--git-dir=${marker}`, 'rev-parse', '--git-dir', '--git-common-dir'], { cwd: folder });
  const [own, common] = found.split('\n').map((path) => realpathSync.native(resolve(folder, path)));
  return { own: own!, common: common! };
}

async function localOrigin(path: string, root: string): Promise<Origin> {
  const folder = confinedPath(root, path, 'the root');
  if (!folder || !statSync(folder).isDirectory()) {
    throw new PackError('not_found', `There is no folder ${JSON.stringify(path)} in the root.`);
  }
  const found = await gitFolders(folder);
  const realRoot = realpathSync.native(root);
  if (!found) return { kind: 'folder', path: folder, isRoot: folder === realRoot };
  // A `.git` file or link can point anywhere. The root's own may, since the root can be a worktree.
  if (!isInside(realRoot, found.common)) {
    const rootRepository = (await gitFolders(realRoot))?.common;
    if (!rootRepository || !isInside(rootRepository, found.common))
      throw refuse('leads to a repository outside the root');
  }
  return { kind: 'repository', address: found.own, protocol: 'file' };
}

/** Decides what a URL means before git sees it: git would take some for options, and some for commands to run. */
export async function resolveOrigin(url: string, root: string, offline: boolean): Promise<Origin> {
  if (url.startsWith('-') || /\p{Cc}/u.test(url)) throw refuse('must not begin with "-" or hold control characters');
  if (/^file:\/\//i.test(url)) return localOrigin(pathOfFileUrl(url), root);
  // As in git, a colon before any slash means a remote. One letter before it is a Windows drive.
  if (!/^[^/\\]{2,}:/.test(url)) return localOrigin(url, root);
  const protocol = remoteProtocol(url);
  if (offline) throw refuse('must be a local path, since this server runs with --offline');
  return { kind: 'repository', address: url, protocol };
}

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, createProject, REPO } from './project.js';

export const git = (folder, ...args) => execFileSync('git', ['-C', folder, ...args], { encoding: 'utf8' }).trim();
export const NPM_SETTINGS = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

/** A repository with the files of this one but its tests, and nothing that was built or installed. */
export function cleanClone() {
  const clone = createProject();
  const files = git(REPO, 'ls-files', '-z', '--cached', '--others', '--exclude-standard', ':!test').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(REPO, name))))
    cpSync(join(REPO, file), join(clone, file));
  commitAll(clone);
  return clone;
}

/** A clone as `npm ci` leaves it, with no install of its own. */
export function installedClone() {
  const clone = cleanClone();
  cpSync(join(REPO, 'dist'), join(clone, 'dist'), { recursive: true });
  symlinkSync(join(REPO, 'node_modules'), join(clone, 'node_modules'), 'junction');
  return clone;
}

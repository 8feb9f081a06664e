// packdocs is in no registry, so a workflow has to be told where to find it.
import { cpSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import spawn from 'cross-spawn';
import { isFile } from '../base/disk.js';
import { PackdocsError } from '../base/errors.js';
import { git, repositoryRoot } from '../base/git.js';
import { packageManifest, packagePath } from '../base/package-root.js';
import { isInside } from '../base/paths.js';
import { withScratchFolder } from '../base/scratch.js';
import { declaredDependency } from './dependency.js';

/** The nearest folder whose `npm ci` brings packdocs, also on a machine that has only the repository. */
export function folderThatInstalls(root: string, top: string): string | undefined {
  const spec = declaredDependency(root);
  const [, path] = /^(?:git\+)?file:(.*)/.exec(spec ?? '') ?? [];
  const isAtHand = spec !== undefined && (path === undefined || isInside(top, resolve(root, path)));
  if (isAtHand && isFile(join(root, 'package-lock.json'))) return root;
  return root === top ? undefined : folderThatInstalls(dirname(root), top);
}

/** `owner/name@commit`, where the running copy is a clone whose commit has been pushed to GitHub. */
export function publishedAction(): string | undefined {
  const clone = realpathSync(packagePath());
  if (repositoryRoot(clone) !== clone) return undefined;
  const ask = (...args: string[]): string => git(clone, args)?.toString().trim() ?? '';
  const [, repository] =
    /^(?:\w+:\/\/)?(?:[^@/]+@)?github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(
      ask('config', 'remote.origin.url'),
    ) ?? [];
  const isPushed = ask('for-each-ref', '--contains', 'HEAD', 'refs/remotes/origin') !== '';
  return repository && isPushed ? `${repository}@${ask('rev-parse', 'HEAD')}` : undefined;
}

const COMMAND_LINE = ['bin', 'cookbook', 'dist/cli', 'dist/grammars', 'dist/package.json'];

/** The running command line as an npm package, with no library and no scripts. */
export function packedCopy(): Promise<Buffer> {
  return withScratchFolder(async (folder) => {
    const { version, dependencies } = packageManifest();
    for (const part of COMMAND_LINE) cpSync(packagePath(part), join(folder, part), { recursive: true });
    writeFileSync(
      join(folder, 'package.json'),
      JSON.stringify({ name: 'packdocs', version, bin: 'bin/packdocs.mjs', dependencies }),
    );
    const { status, stderr, error } = spawn.sync('npm', ['pack', '--loglevel=error'], {
      cwd: folder,
      encoding: 'utf8',
    });
    if (status !== 0)
      throw new PackdocsError(
        `The workflow needs a packed copy of packdocs, and "npm pack" failed: ${error?.message ?? stderr}`,
      );
    return readFileSync(join(folder, `packdocs-${version}.tgz`));
  });
}

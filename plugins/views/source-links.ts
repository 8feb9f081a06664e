import { posix } from 'node:path';
import type { DocusaurusConfig } from '@docusaurus/types';
import { git, resolveCommit } from '../../src/base/git.js';
import type { SiteOptions } from '../preset/options.js';
import type { PageLink } from './model.js';
import { wellFormed } from '../../src/generate/text.js';

export type SourceLinker = (location: { file: string; line?: number }) => PageLink;
type Repository = Pick<DocusaurusConfig, 'organizationName' | 'projectName'>;

/** Takes only the host and the path, since a remote's address may hold a token. */
const HOSTED_REMOTE = /(?:^|[@/])(github\.com|gitlab\.com)[:/]([\w./-]+?)(?:\.git)?\/?$/;

function repositoryUrl(root: string, { organizationName, projectName }: Repository): string | undefined {
  const remote = git(root, ['remote', 'get-url', 'origin'])?.toString().trim() ?? '';
  const [, host, path] = HOSTED_REMOTE.exec(remote) ?? [];
  if (host) return `https://${host}/${path}`;
  return organizationName && projectName ? `https://github.com/${organizationName}/${projectName}` : undefined;
}

/** Links go to the commit that was built, where the lines are the ones that the catalog names. */
function hostedSourceUrl(root: string, site: Repository): SiteOptions['sourceUrl'] {
  const repository = repositoryUrl(root, site);
  if (!repository) return undefined;
  const commit = resolveCommit(root, 'HEAD') ?? 'HEAD';
  const prefix = git(root, ['rev-parse', '--show-prefix'])?.toString().trim() ?? '';
  return (file, line) => {
    const folders = posix.join(prefix, file).split('/');
    if (folders[0] === '..') return undefined;
    return `${repository}/blob/${commit}/${folders.map(encodeURIComponent).join('/')}#L${line}`;
  };
}

export function sourceLinker(root: string, options: SiteOptions, site: Repository): SourceLinker {
  const sourceUrl = options.sourceUrl ?? hostedSourceUrl(root, site);
  return ({ file, line }) => ({
    label: line === undefined ? file : `${file}:${line}`,
    to: sourceUrl?.(wellFormed(file), line ?? 1),
  });
}

/** A file or folder on GitHub. */
export interface GitHubFile {
  /** `owner/name`, in lower case. */
  repository: string;
  /** A branch whose name holds a slash cannot be told from the path: this is its first part. */
  ref: string;
  path: string;
}

const GITHUB_FILE = /^https?:\/\/(?:www\.)?github\.com\/([\w.-]+\/[\w.-]+)\/(?:blob|tree)\/([^/?#]+)\/([^?#]+)/i;

/** The path of an address, decoded, without its query and fragment. */
export function pathOfAddress(address: string): string {
  const path = address.replace(/[?#].*/s, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function parseGitHubFile(address: string): GitHubFile | undefined {
  const [, repository, ref, path] = GITHUB_FILE.exec(address) ?? [];
  return repository && ref && path
    ? { repository: repository.toLowerCase(), ref, path: pathOfAddress(path) }
    : undefined;
}

/** These name the present state of a repository, as its work tree does. */
export function isDefaultBranch(ref: string): boolean {
  return ['main', 'master', 'HEAD'].includes(ref);
}

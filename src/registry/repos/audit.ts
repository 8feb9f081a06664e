import { plural } from '../../base/words.js';
import { audit, type Audit } from '../audit.js';
import { failingAs, PackError } from '../errors.js';
import { runGit } from './run-git.js';
import type { Sessions } from './sessions.js';

/** git's own shortest abbreviation. A shorter one would match by chance. */
const SHORTEST_COMMIT = 7;

interface CloneClaim {
  session_id: string;
  commit?: string;
}

type Fact = Required<CloneClaim>;

async function inspect(session_id: string, cwd: string): Promise<Fact> {
  // Without --git-dir, a session that lost its .git would pass for the repository around the data folder.
  const git = (...args: string[]): Promise<string> => runGit(['--git-dir=.git', ...args], { cwd });
  const commit = await git('rev-parse', '--verify', 'HEAD^{commit}');
  const gone = (await git('ls-files', '--deleted')).split('\n').filter(Boolean);
  if (gone.length === 0) return { session_id, commit };
  throw new PackError('repo_failed', `The clone lacks ${plural(gone.length, 'file')}, such as ${gone[0]}.`);
}

function mismatch({ commit }: CloneClaim, clone: Fact): string | undefined {
  if (commit === undefined) return undefined;
  const claimed = commit.trim().toLowerCase();
  const matches = claimed.length >= SHORTEST_COMMIT && clone.commit.startsWith(claimed);
  return matches ? undefined : `The clone is at commit ${clone.commit}, not ${JSON.stringify(commit)}.`;
}

export function auditClones(
  expected: (string | CloneClaim)[],
  sessions: Sessions,
): Promise<Audit<{ session_id: string }, Fact>> {
  const claims = expected.map((entry) => (typeof entry === 'string' ? { session_id: entry } : entry));
  return audit(claims, {
    things: 'clones',
    nameOf: (claim) => ({ session_id: claim.session_id.trim() }),
    find: ({ session_id }) =>
      failingAs('repo_failed', 'The clone is damaged', () => inspect(session_id, sessions.folderOf(session_id))),
    mismatch,
  });
}

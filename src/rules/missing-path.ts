import { basename, dirname, resolve } from 'node:path';
import { didYouMean } from '../base/nearest.js';
import { relativePath } from '../base/paths.js';
import type { LinkClaim } from '../claims/readers/links.js';
import type { PathClaim } from '../claims/readers/paths.js';
import type { Verdict } from '../verdicts/model.js';
import { locateLink, locatePath } from './repository/locate.js';
import { Repository } from './repository/repository.js';
import type { DocRule } from './rule.js';
import { driftAt, uncheckedAt, verifiedAt } from './support/verdicts.js';

/** For a project that has not said what it ignores. */
const BUILD_OUTPUT = /(?:^|\/)(?:node_modules|dist|build|out|output|target|coverage|\.?venv|\.git|\.env)(?:\/|$)/;

const skip = (claim: LinkClaim | PathClaim, reason: string): Verdict =>
  uncheckedAt(missingPath, claim.token, reason, claim);

function hint(path: string, repository: Repository): string {
  const name = basename(path);
  const [moved, ...others] = repository.endingIn(name);
  const isDistinctive = !/^(?:readme|index|main)\./i.test(name);
  if (moved && others.length === 0 && isDistinctive) return ` A file of that name is at ${moved}.`;
  return didYouMean(name, repository.list(dirname(path)) ?? []);
}

function judgeAbsent(claim: LinkClaim | PathClaim, path: string, repository: Repository): Verdict {
  const file = relativePath(repository.top, path);
  if (BUILD_OUTPUT.test(file) || repository.isIgnored(path))
    return skip(claim, 'It is build output, or git ignores it.');
  if (repository.isBeyondReach(path)) return skip(claim, 'It lies behind a symbolic link or in an empty folder.');
  if (repository.isLeftOut(path)) return skip(claim, 'Git tracks it, but this clone has left it out.');
  const message = `There is no ${file} in the repository.${hint(path, repository)}`;
  return driftAt(missingPath, claim.token, {
    claim,
    subject: '',
    message,
    severity: claim.kind === 'link' ? 'error' : 'warning',
  });
}

export const missingPath: DocRule = {
  id: 'missing-path',
  severity: 'error',
  summary: 'The docs cite a repository file that is not there.',
  explanation: `Files move, and the docs keep the old path. A link or an image is an error: a relative one, or a GitHub
address of this repository on its default branch. A path in backticks is a warning, and only where its folders are
in the repository, the last one aside, and the page is not history.

These give no finding:

- a file that the reader is told to create, that is planned or gone, or that is given as an example;
- a placeholder, such as \`packs/<name>.go\` or \`packs/your_pack.go\`;
- a file of another repository;
- a route of a site, such as \`/docs/intro\` or \`../intro\`, which the site's own build checks;
- build output, and whatever git ignores.`,
  examples: [
    {
      title: 'A link to a page that was renamed',
      files: { 'README.md': 'See [the glazes](docs/glaze.md).\n', 'docs/glazes.md': '# Glazes\n' },
      messages: ['There is no docs/glaze.md in the repository. Did you mean "glazes.md"?'],
    },
    {
      title: 'A source file that has moved',
      files: { 'README.md': 'The firing loop is in `packs/kiln.go`.\n', 'packs/fire/kiln.go': 'package fire\n' },
      messages: ['There is no packs/kiln.go in the repository. A file of that name is at packs/fire/kiln.go.'],
    },
    {
      title: 'A file that the reader creates, a placeholder and a route',
      files: {
        'README.md': 'Create `packs/oven.go`. Each pack is in `packs/<name>.go`. See [the guide](/docs/guide).\n',
        'packs/kiln.go': 'package packs\n',
      },
      messages: [],
    },
  ],
  *judgeDocs({ claims, config: { root }, once }) {
    const repository = once('repository', () => new Repository(root));
    const links = claims('link').filter((link) => !link.repository || repository.isNamed(link.repository));
    for (const claim of [...links, ...claims('path')]) {
      const page = resolve(root, claim.token.span.file);
      const place =
        claim.kind === 'link' ? locateLink(claim, page, repository) : locatePath(claim, page, root, repository);
      if (place.status === 'missing') yield judgeAbsent(claim, place.path, repository);
      else yield place.status === 'found' ? verifiedAt(this, claim.token, claim) : skip(claim, place.reason);
    }
  },
};

import type { HeldLaunch } from '../claims/surface/model.js';
import type { Rule } from './rule.js';
import { driftAt, uncheckedAt, verifiedAt } from './support/verdicts.js';
import { judgeCommands } from './surface/commands.js';
import { onServer } from './surface/examples.js';
import { ownerOf } from './surface/identity.js';
import { ruleAt, sceneOf } from './surface/scene.js';

export const wrongLaunch: Rule = {
  id: 'wrong-launch',
  severity: 'error',
  summary: 'The docs start this server by a package, a program, a subcommand or a file that it does not have.',
  explanation: `Users paste the snippet as it stands, and the server never starts.

A launch is this server's where its package, its program or its entry in the client's config is named after it. Another
server's entry is left alone, and the name of an image is unchecked. A client's config that is no valid JSON is a warning,
unless an ellipsis, a comment or a placeholder marks it as a fragment.`,
  examples: [
    onServer(
      'Another package',
      [],
      ['Run `uvx kiln-server`.'],
      `This server's package is "kiln-mcp", not "kiln-server".`,
    ),
    onServer(
      'A comma too many',
      [],
      ['```json', '{ "mcpServers": { "kiln": { "command": "kiln-mcp", } } }', '```'],
      'This config is not valid JSON (property name expected), so a client will refuse it.',
    ),
    onServer('Its own name, and another server', [], ['Run `uvx kiln-mcp@latest` beside `uvx glaze-mcp`.']),
  ],
  *judge(evidence) {
    const { launches, identity, repository, recall } = sceneOf(evidence);
    const startedBy = evidence.pool(
      'right launches',
      launches.flatMap(({ standing, claim }) => (standing.status === 'right' ? claim.way : [])),
    );
    for (const { claim, standing } of launches) {
      const rule = ruleAt(claim.token, this);
      if (standing.status === 'right') yield verifiedAt(rule, claim.token, claim);
      else if (standing.status === 'unknown') yield uncheckedAt(rule, claim.token, standing.reason, claim);
      else {
        const { token = claim.token, message, own, truth, isTiedByEntry = false } = standing;
        const isOwnName =
          identity.programs.includes(token.text) || identity.packages.some(({ name }) => name === token.text);
        const ownManifests = isOwnName ? identity.packages.map(({ source }) => source.file) : [];
        const isOfAnother =
          own !== undefined && ownerOf(token.text) !== '.' && ownerOf(token.text) !== ownerOf(own.name);
        const isOfTheRepository =
          /^(file|module)$/.test(claim.way) || (token.text === own?.name && claim.way !== 'program');
        const held: HeldLaunch = {
          ...claim,
          ...recall(['package', 'program'], token.text),
          isTiedByEntry,
          mayBeNamesake: claim.way !== 'file' && isOfAnother && ['npm', 'pypi', 'go'].some((way) => startedBy.has(way)),
          usedIn: () => (isOfTheRepository ? undefined : repository.declaring(token.text, ownManifests)),
        };
        // A manifest may be the stale side: a package is often published under a name that it was given later.
        const fix = held.successor;
        yield driftAt(rule, token, { claim: held, subject: token.text, message, truth, definedAt: own?.source, fix });
      }
    }
    yield* judgeCommands(this, sceneOf(evidence));
    for (const claim of evidence.claims('broken-config')) {
      const message = `This config is not valid JSON (${claim.fault}), so a client will refuse it.`;
      yield driftAt(this, claim.token, { claim, severity: 'warning', subject: '', message });
    }
  },
};

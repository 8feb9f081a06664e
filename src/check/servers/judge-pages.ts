import { verified, type Verdict } from '../../verdicts/model.js';
import type { Project } from '../project.js';
import type { Server } from './catalogs.js';
import { SharedPages } from './shared-pages.js';
import { isRead, judgeAgainst, ofServer } from './verdicts.js';

/** What a server's own pages lack may have its entry on a page above them. */
async function unlessDocumented(verdict: Verdict, server: Server, shared: readonly SharedPages[]): Promise<Verdict> {
  for (const pages of shared)
    if (verdict.status === 'drifted' && (await pages.documents(server, verdict.finding.subject)))
      return verified('undocumented');
  return verdict;
}

/** Holds each page against the servers that it is about. The rules see one server at a time. */
export async function judgePages({
  config,
  scope,
  groups,
  servers,
  neighbours,
  cache,
  onStep,
}: Project): Promise<Verdict[]> {
  const wholeProject = !scope.only;
  const onPage = (done: number, total: number): void => onStep?.(`Checking page ${done + 1} of ${total}`);
  const everyServer = [...servers, ...neighbours];
  const sharedGroups = groups.filter((group) => group.servers.length > 1);
  const shared = sharedGroups.map((group) => {
    const about = everyServer.filter((server) => group.servers.includes(server.config));
    return new SharedPages(config, about, group.docs, wholeProject);
  });

  const own: Verdict[] = [];
  for (const server of servers) {
    const group = groups.find((it) => it.servers.length === 1 && it.servers[0] === server.config);
    const judged = isRead(server) ? await judgeAgainst(server, group?.docs ?? [], { wholeProject, cache, onPage }) : [];
    for (const verdict of judged.concat(group?.verdicts ?? [])) {
      const isLacking = verdict.status === 'drifted' && verdict.finding.rule === 'undocumented';
      own.push(ofServer(server.config.name, isLacking ? await unlessDocumented(verdict, server, shared) : verdict));
    }
  }

  const ofAll = [
    ...(await Promise.all(shared.map((pages) => pages.judge()))),
    ...sharedGroups.map(({ verdicts }) => verdicts),
  ];
  const isInScope = (verdict: Verdict): boolean =>
    scope.server === undefined || (verdict.status === 'drifted' && verdict.finding.server === scope.server);
  return own.concat(ofAll.flat().filter(isInScope));
}

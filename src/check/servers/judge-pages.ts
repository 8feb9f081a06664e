import { verified, type Verdict } from '../../verdicts/model.js';
import type { Project } from '../project.js';
import { SharedPages } from './shared-pages.js';
import { isRead, judgeAgainst, ofServer } from './verdicts.js';

/** Holds each page against the servers that it is about. The rules see one server at a time. */
export function judgePages({ config, scope, groups, servers, neighbours }: Project): Verdict[] {
  const wholeProject = !scope.only;
  const everyServer = [...servers, ...neighbours];
  const sharedGroups = groups.filter((group) => group.servers.length > 1);
  const shared = sharedGroups.map((group) => {
    const about = everyServer.filter((server) => group.servers.includes(server.config));
    return new SharedPages(config, about, group.docs, wholeProject);
  });

  const own = servers.flatMap((server) => {
    const group = groups.find((it) => it.servers.length === 1 && it.servers[0] === server.config);
    const verdicts = isRead(server) ? judgeAgainst(server, group?.docs ?? [], wholeProject) : [];
    return verdicts.concat(group?.verdicts ?? []).map((verdict) => {
      const lacking = verdict.status === 'drifted' && verdict.finding.rule === 'undocumented' && verdict.finding;
      const isDocumented = lacking && shared.some((pages) => pages.documents(server, lacking.subject));
      return isDocumented ? verified('undocumented') : ofServer(server.config.name, verdict);
    });
  });

  const ofAll = [...shared.flatMap((pages) => pages.judge()), ...sharedGroups.flatMap(({ verdicts }) => verdicts)];
  const isInScope = (verdict: Verdict): boolean =>
    scope.server === undefined || (verdict.status === 'drifted' && verdict.finding.server === scope.server);
  return own.concat(ofAll.filter(isInScope));
}

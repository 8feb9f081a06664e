import { groupBy } from '../../base/group-by.js';
import { escapePath } from 'tinyglobby';
import type { Config } from '../../config/load.js';
import type { OpenDocs } from '../../rules/open-docs.js';
import type { Project } from '../project.js';
import { allPagesOf } from '../scope.js';
import { pageBinder } from './bind.js';

/** The pages that are held against the same servers. */
export interface PageGroup extends OpenDocs {
  servers: Config[];
}

/** The config under which a group's pages are read: that of their one server, or else the project's. */
export const configOfGroup = (config: Config, { servers }: Pick<PageGroup, 'servers'>): Config =>
  servers.length === 1 ? servers[0]! : config;

/** Parses the pages of a run, and judges what needs no catalog. */
export async function openGroups({
  config,
  scope,
  read,
  cache,
  onStep,
}: Pick<Project, 'config' | 'scope' | 'read' | 'cache' | 'onStep'>): Promise<PageGroup[]> {
  const means = {
    read,
    cache,
    onPage: (done: number, total: number) => onStep?.(`Reading page ${done + 1} of ${total}`),
  };
  // The rules load only now, so that another thread can start on the source first.
  const { openDocs } = await import('../../rules/open-docs.js');
  if (!config.servers) {
    return [
      { servers: [config], ...(await openDocs({ config, files: scope.docs, wholeProject: !scope.only, ...means })) },
    ];
  }
  const serversOfPage = pageBinder(config);
  const groups: PageGroup[] = [];
  for (const files of groupBy(scope.docs, (file) =>
    JSON.stringify(serversOfPage(file).map(({ name }) => name)),
  ).values()) {
    const servers = serversOfPage(files[0]);
    const own = configOfGroup(config, { servers });
    // A record may be declared on the page of any server.
    const docs = own.records.length > 0 ? allPagesOf(config).map((page) => escapePath(page)) : own.docs;
    groups.push({ servers, ...(await openDocs({ config: { ...own, docs }, files, wholeProject: false, ...means })) });
  }
  return groups;
}

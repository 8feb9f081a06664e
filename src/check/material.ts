import type { Material } from '../generate/content.js';
import type { Project } from './project.js';
import { pageBinder } from './servers/bind.js';
import { joinCatalogs } from './servers/catalogs.js';
import { configOfGroup } from './servers/open.js';

/** What the generated text on a page is made from: the servers that the page is about. */
export function materialOf({ config, servers, neighbours }: Project, file: string): Material {
  const about = pageBinder(config)(file);
  const loaded = about.flatMap((own) => [...servers, ...neighbours].filter((server) => server.config === own));
  const unread = loaded.find((server) => server.isSkipped ?? server.config.unread);
  return {
    config: configOfGroup(config, { servers: about }),
    catalog: joinCatalogs(loaded.map(({ config: { name }, truth: { catalog } }) => ({ name, catalog }))),
    unreadServer: unread?.config.name,
  };
}

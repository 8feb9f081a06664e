import type { Change } from '../catalog/change.js';
import { compareCatalogs } from '../catalog/compare.js';
import type { Server } from './servers/catalogs.js';

/** How each server's catalog differs from its earlier one. */
export function changesOf(servers: readonly Server[]): (Change & { server?: string })[] {
  return servers.flatMap(({ config: { name }, truth, earlier }) => {
    const changes = earlier ? compareCatalogs(earlier, truth.catalog) : [];
    return name === undefined ? changes : changes.map((change) => ({ ...change, server: name }));
  });
}

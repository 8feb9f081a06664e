import type { Finding } from '../verdicts/model.js';
import type { Server } from './servers/catalogs.js';

/** Up to this many are a list of things to do. More are one fact. */
const MOST_LISTED = 5;

function oneFinding(lacking: readonly Finding[], { config, truth }: Server): Finding {
  const { packs } = truth.catalog;
  const names = lacking.slice(0, MOST_LISTED).map(({ subject }) => subject);
  const [noun, owner] = [
    packs.some(({ kind }) => kind === 'pack') ? 'packs' : 'tools',
    config.name ? ` of ${config.name}` : '',
  ];
  const share =
    lacking.length === packs.length ? `any of the ${packs.length}` : `${lacking.length} of the ${packs.length}`;
  const message =
    `The docs have no entry for ${share} ${noun}${owner}: ${names.join(', ')} and ${lacking.length - names.length} more. ` +
    `If other pages list them, add those to "docs". To list them here, put a "packdocs:tools" region in a page and run "packdocs generate". ` +
    `If the site makes their pages, set "reference: generated".`;
  return { ...lacking[0]!, subject: noun, token: '', message };
}

/**
 * Where most of a server's packs have no entry, says so once. This comes after the baseline, which accepts each pack by
 * itself, so that a new pack with no entry still fails.
 */
export function sayUndocumentedOnce(findings: Finding[], servers: readonly Server[]): Finding[] {
  return servers.reduce((left, server) => {
    const packs = new Set(server.truth.catalog.packs.map(({ name }) => name));
    const isLacking = (it: Finding): boolean =>
      it.rule === 'undocumented' && it.server === server.config.name && packs.has(it.subject);
    const lacking = left.filter(isLacking);
    if (lacking.length <= Math.max(MOST_LISTED, packs.size / 2)) return left;
    return left.flatMap((it) => (it === lacking[0] ? oneFinding(lacking, server) : isLacking(it) ? [] : it));
  }, findings);
}

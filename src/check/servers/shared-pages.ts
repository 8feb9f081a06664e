import { countOf } from '../../catalog/counts.js';
import type { Catalog, GroundTruth } from '../../catalog/model.js';
import { SURFACE_KINDS } from '../../catalog/surface.js';
import type { Doc } from '../../claims/doc.js';
import type { Config } from '../../config/load.js';
import { judgePacks } from '../../rules/judge.js';
import { drifted, unchecked, verified, type Finding, type Verdict } from '../../verdicts/model.js';
import { hasPack, joinCatalogs, joinTruths, type Server } from './catalogs.js';

const MOST_COUNTS_SHOWN = 6;

export const isRead = ({ config, isSkipped }: Server): boolean => !config.unread && !isSkipped;

export function judgeAgainst(
  { config, truth, earlier }: Server,
  docs: readonly Doc[],
  wholeProject: boolean,
): Verdict[] {
  const evidence = { config, truth, earlier, wholeProject };
  return judgePacks(docs, evidence);
}

/** All the servers as one, which has every name once. What it lacks is unknown where any one's list is. */
function asOne(config: Config, servers: readonly Server[]): Server {
  const joined = joinTruths(servers);
  const packs = [...new Map(joined.catalog.packs.map((pack) => [pack.name, pack])).values()];
  const partial = [...SURFACE_KINDS, 'launch' as const].filter((kind) =>
    servers.some(({ truth }) => !truth.catalog[kind]),
  );
  const catalog: Catalog = { ...joined.catalog, packs, ...Object.fromEntries(partial.map((kind) => [kind, null])) };
  const past = servers.flatMap(({ config: { name }, earlier }) => (earlier ? { name, catalog: earlier } : []));
  const all = <T>(listOf: (server: Config) => T[]): T[] => [...new Set(servers.flatMap((it) => listOf(it.config)))];
  const ambient = { inputs: all((it) => it.ambient.inputs), outputs: all((it) => it.ambient.outputs) };
  return {
    config: { ...config, ambient, allow: all((it) => it.allow) },
    truth: { ...joined, catalog } satisfies GroundTruth,
    sources: servers.flatMap(({ sources }) => sources),
    missed: [],
    earlier: past.length > 0 ? joinCatalogs(past) : undefined,
  };
}

/** Pages that are about several servers. A claim on them is right if it is true of any one, or of all together. */
export class SharedPages {
  readonly #alone = new Map<Server, Verdict[]>();
  readonly #read: Server[];

  constructor(
    private readonly config: Config,
    readonly servers: readonly Server[],
    private readonly docs: readonly Doc[],
    private readonly wholeProject: boolean,
  ) {
    this.#read = servers.filter(isRead);
  }

  /** Whether these pages have the entry that a server's own pages lack. */
  documents(server: Server, subject: string): boolean {
    const lacks = (it: Verdict): boolean =>
      it.status === 'drifted' && it.finding.rule === 'undocumented' && it.finding.subject === subject;
    return this.servers.includes(server) && !this.#against(server).some(lacks);
  }

  judge(): Verdict[] {
    if (this.#read.length === 0) return [];
    const together = asOne(this.config, this.#read);
    return judgeAgainst(together, this.docs, false).map((verdict) =>
      verdict.status === 'drifted' ? this.#weigh(verdict.finding, together) : verdict,
    );
  }

  #against(server: Server): Verdict[] {
    if (!this.#alone.has(server)) this.#alone.set(server, judgeAgainst(server, this.docs, this.wholeProject));
    return this.#alone.get(server)!;
  }

  /** What one server alone makes of the words that are wrong of all together. */
  #verdictOf(server: Server, { rule, file, line, column, token }: Finding): Verdict {
    const isSame = (verdict: Verdict): boolean => {
      if (verdict.status === 'verified') return false;
      const other = verdict.status === 'drifted' ? verdict.finding : { ...verdict.claim, column };
      return (
        other.rule === rule &&
        other.file === file &&
        other.line === line &&
        other.column === column &&
        other.token === token
      );
    };
    return this.#against(server).find(isSame) ?? verified(rule);
  }

  /** The finding, unless one of these servers clears the claim, or cannot tell. */
  #unlessCleared(finding: Finding, servers: readonly Server[]): Verdict {
    const verdicts = servers.map((server) => this.#verdictOf(server, finding));
    const withStatus = (status: Verdict['status']): Verdict | undefined => verdicts.find((it) => it.status === status);
    return withStatus('verified') ?? withStatus('unchecked') ?? drifted(finding);
  }

  #weigh(finding: Finding, together: Server): Verdict {
    const { rule, subject, file } = finding;
    const owners = this.#read.filter(({ truth }) => hasPack(truth, subject));
    if (owners.length === 1) return drifted({ ...finding, server: owners[0]!.config.name });
    if (owners.length > 1) return this.#unlessCleared({ ...finding, fix: undefined }, owners);

    const text = this.docs.find(({ source }) => source.file === file)?.source.text.toLowerCase();
    const unread = this.servers.find(
      (it) => !isRead(it) && (it.config.home === it.config.root || text?.includes(it.config.name!.toLowerCase())),
    );
    if (unread)
      return unchecked({ ...finding, reason: `it may be about the server ${unread.config.name}, which was not read` });
    const isTotal =
      rule === 'stale-count' && finding.truth === String(countOf(subject, together.truth.catalog, together.config));
    return isTotal && this.#read.length > 1
      ? this.#unlessCleared(this.#withEachCount(finding), this.#read)
      : drifted(finding);
  }

  /** Nothing says which of the counts was meant, so there is no fix. */
  #withEachCount(finding: Finding): Finding {
    if (finding.subject in this.config.counts) return finding;
    const counts = this.#read.map(
      ({ config, truth }) => `${config.name} has ${countOf(finding.subject, truth.catalog, config)}`,
    );
    const each = counts.length > MOST_COUNTS_SHOWN ? 'none has that many' : counts.join(', ');
    return {
      ...finding,
      message: `${finding.message} That is for all ${counts.length} servers: ${each}.`,
      fix: undefined,
    };
  }
}

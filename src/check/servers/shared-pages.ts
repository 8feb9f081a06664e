import { countOf } from '../../catalog/counts.js';
import type { ParsedDoc } from '../../claims/doc.js';
import type { Config } from '../../config/load.js';
import { unchecked, type Verdict } from '../../verdicts/model.js';
import { asOne, withEachNameOnce } from './as-one.js';
import { hasPack, type Server } from './catalogs.js';
import { serverNamedAt } from './named.js';
import { isRead, judgeAgainst, ofServer, placeOf, ruleOf, withoutFix } from './verdicts.js';

const MOST_COUNTS_SHOWN = 6;

/** Pages that are about several servers. A claim on them is right if it is true of any one, or of all together. */
export class SharedPages {
  readonly #alone = new Map<Server, Promise<Verdict[]>>();
  readonly #read: Server[];

  constructor(
    private readonly config: Config,
    readonly servers: readonly Server[],
    private readonly docs: readonly ParsedDoc[],
    private readonly wholeProject: boolean,
  ) {
    this.#read = servers.filter(isRead);
  }

  /** Whether these pages have the entry that a server's own pages lack. */
  async documents(server: Server, subject: string): Promise<boolean> {
    const lacks = (it: Verdict): boolean =>
      it.status === 'drifted' && it.finding.rule === 'undocumented' && it.finding.subject === subject;
    return this.servers.includes(server) && !(await this.#against(server)).some(lacks);
  }

  async judge(): Promise<Verdict[]> {
    if (this.#read.length === 0) return [];
    const together = asOne(this.config, this.#read);
    const distinct = withEachNameOnce(together);
    const verdicts = await judgeAgainst(distinct, this.docs, { wholeProject: false });
    const judged = verdicts.map(async (verdict) => {
      if (verdict.status === 'verified') return verdict;
      if (ruleOf(verdict) !== 'stale-count') return this.#judgeName(verdict);
      const ofAll = distinct === together ? verdict : ((await this.#verdictOf(together, verdict)) ?? verdict);
      return ofAll.status === 'verified'
        ? ofAll
        : ((await this.#countOfNamedServer(ofAll)) ?? this.#judgeCount(ofAll, together));
    });
    return Promise.all(judged);
  }

  async #judgeName(verdict: Verdict): Promise<Verdict> {
    if (verdict.status !== 'drifted') return verdict;
    const owners = this.#read.filter(({ truth }) => hasPack(truth, verdict.finding.subject));
    if (owners.length === 0) return this.#unlessOfUnread(verdict);
    return owners.length === 1
      ? ofServer(owners[0]!.config.name, verdict)
      : this.#unlessCleared(withoutFix(verdict), owners);
  }

  async #judgeCount(verdict: Verdict, { truth, config }: Server): Promise<Verdict> {
    if (verdict.status !== 'drifted') return verdict;
    const { subject } = verdict.finding;
    const isTotal = verdict.finding.truth === String(countOf(subject, truth.catalog, config));
    const isOfSeveral = isTotal && this.#read.length > 1 && !(subject in config.counts);
    return this.#unlessOfUnread(
      isOfSeveral ? await this.#unlessCleared(this.#withEachCount(verdict), this.#read) : verdict,
    );
  }

  #against(server: Server): Promise<Verdict[]> {
    if (!this.#alone.has(server))
      this.#alone.set(server, judgeAgainst(server, this.docs, { wholeProject: this.wholeProject }));
    return this.#alone.get(server)!;
  }

  /** What one server alone makes of the same words. */
  async #verdictOf(server: Server, verdict: Verdict): Promise<Verdict | undefined> {
    const [rule, place] = [ruleOf(verdict), placeOf(verdict)];
    const same = (await this.#against(server)).filter((other) => ruleOf(other) === rule && placeOf(other) === place);
    return same.find(({ status }) => status === 'drifted') ?? same[0];
  }

  /** A count in the row, sentence or section of one server is that server's. */
  async #countOfNamedServer(verdict: Verdict): Promise<Verdict | undefined> {
    const span = verdict.grounds?.token.span;
    const doc = this.docs.find(({ source }) => source.file === span?.file);
    const server = doc && serverNamedAt(doc, span!.line, this.servers);
    const own = server && isRead(server) ? await this.#verdictOf(server, verdict) : undefined;
    return own && ofServer(server!.config.name, withoutFix(own));
  }

  /** The mismatch, unless one of these servers clears the claim, or cannot tell. */
  async #unlessCleared(verdict: Verdict, servers: readonly Server[]): Promise<Verdict> {
    const cleared: Verdict = { status: 'verified', rule: ruleOf(verdict), grounds: verdict.grounds };
    const verdicts = await Promise.all(
      servers.map(async (server) => (await this.#verdictOf(server, verdict)) ?? cleared),
    );
    const withStatus = (status: Verdict['status']): Verdict | undefined => verdicts.find((it) => it.status === status);
    return withStatus('verified') ?? withStatus('unchecked') ?? verdict;
  }

  #unlessOfUnread(verdict: Verdict): Verdict {
    if (verdict.status !== 'drifted') return verdict;
    const text = this.docs.find(({ source }) => source.file === verdict.finding.file)?.source.text.toLowerCase();
    const isSpokenOf = ({ config: { home, root, name } }: Server): boolean =>
      home === root || Boolean(text?.includes(name!.toLowerCase()));
    const unread = this.servers.find((server) => !isRead(server) && isSpokenOf(server));
    if (!unread) return verdict;
    const reason = `it may be about the server ${unread.config.name}, which was not read`;
    return { ...unchecked({ ...verdict.finding, reason }), grounds: verdict.grounds };
  }

  /** Nothing says which of the counts was meant, so there is no fix. */
  #withEachCount(verdict: Extract<Verdict, { status: 'drifted' }>): Verdict {
    const { subject, message } = verdict.finding;
    const counts = this.#read.map(
      ({ config, truth }) => `${config.name} has ${countOf(subject, truth.catalog, config)}`,
    );
    const each = counts.length > MOST_COUNTS_SHOWN ? 'none has that many' : counts.join(', ');
    return withoutFix({
      ...verdict,
      finding: { ...verdict.finding, message: `${message} That is for all ${counts.length} servers: ${each}.` },
    });
  }
}

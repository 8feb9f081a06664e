// The second half of a check: reads what the docs say about packs, and holds it against the catalog.
import { setImmediate } from 'node:timers/promises';
import { once } from '../base/remember.js';
import { Cache, type Ledger } from '../cache/cache.js';
import type { Catalog, GroundTruth } from '../catalog/model.js';
import type { Doc, ParsedDoc } from '../claims/doc.js';
import { readPackClaims, sortByKind, type PackClaim } from '../claims/index.js';
import { createPage, createReadContext, type ReadContext } from '../claims/page.js';
import { filesBesideDocs } from '../claims/surface/beside-docs.js';
import { readManifests } from '../claims/surface/manifests.js';
import type { Config } from '../config/load.js';
import type { Verdict } from '../verdicts/model.js';
import { pack, unpack, type PackedVerdicts } from '../verdicts/packed.js';
import { markAsides } from '../weigh/asides.js';
import { codeSearch } from '../weigh/code-search.js';
import { Facts, type Exchange } from '../weigh/pool.js';
import { searchedFilesIn } from '../weigh/searched-files.js';
import { weigh } from '../weigh/weigh.js';
import type { RuleDefinition } from './definition.js';
import { Handlers, type AskedHandlers } from './handlers.js';
import { RULES } from './index.js';
import type { Evidence, Rule } from './rule.js';

export interface PacksToJudge extends Pick<Evidence, 'config' | 'earlier' | 'wholeProject'> {
  truth: GroundTruth;
  /** Verdicts that come from it have no grounds. */
  cache?: Cache;
  onPage?: (done: number, total: number) => void;
}

/** What is judged in one go: a page, or the project with its manifests. */
interface Unit {
  name: string;
  stamp: string;
  read(): { docs: Doc[]; claims: PackClaim[] };
}

/** The verdicts on a unit, and all that they rest on besides the unit, the catalog and the disk. */
interface Judged<Verdicts = Verdict[]> {
  verdicts: Verdicts;
  exchange: Exchange;
  handlers: AskedHandlers;
}

/** No page has this name. */
const PROJECT = '';
/** Facts rest on facts three deep at most. */
const MOST_ROUNDS = 10;

const hasJudge = (rule: RuleDefinition): rule is Rule => 'judge' in rule;

/** A partial is read with each page that shows it. */
function withoutRepeats(byPage: readonly Verdict[][], partials: ReadonlySet<string>): Verdict[] {
  const firstPage = new Map<string, number>();
  return byPage.flatMap((verdicts, page) =>
    verdicts.filter((verdict) => {
      if (verdict.status === 'verified') return true;
      const { rule, file, line, token } = verdict.status === 'drifted' ? verdict.finding : verdict.claim;
      if (!partials.has(file)) return true;
      const place = JSON.stringify([rule, file, line, token]);
      if (!firstPage.has(place)) firstPage.set(place, page);
      return firstPage.get(place) === page;
    }),
  );
}

class Judge {
  readonly #ledger: Ledger;
  readonly #handlers: Handlers;
  readonly #catalog: Catalog;
  readonly #config: Config;

  constructor(
    private readonly docs: readonly ParsedDoc[],
    private readonly given: PacksToJudge,
  ) {
    const { config, truth, earlier, wholeProject, cache = new Cache() } = given;
    const files = docs.map(({ source }) => source.file);
    this.#ledger = cache.ledger('packs', config, truth.catalog, earlier, wholeProject, files);
    this.#handlers = new Handlers(truth);
    this.#catalog = truth.catalog;
    this.#config = config;
  }

  get #context(): ReadContext {
    return this.#ledger.once('context', () => createReadContext(this.#config, this.#catalog, this.given.earlier));
  }

  /** Judges what the cache lacks, and then again each unit that was told something which no longer holds. */
  async settle(): Promise<Verdict[][]> {
    const units = [
      ...this.docs.map((doc) => this.#pageUnit(doc)),
      ...(this.given.wholeProject ? [this.#projectUnit()] : []),
    ];
    const judged = new Map<Unit, Judged>();
    for (const unit of units) {
      const kept = this.#ledger.recall<Judged<PackedVerdicts>>(unit.name, unit.stamp);
      if (kept) judged.set(unit, { ...kept, verdicts: unpack(kept.verdicts) });
    }
    const factsSoFar = (): Facts => new Facts(Array.from(judged.values(), ({ exchange }) => exchange));
    let due = units.filter((unit) => !judged.has(unit));
    for (let round = 0; round < MOST_ROUNDS; round += 1) {
      const provisional = factsSoFar();
      for (const [index, unit] of due.entries()) {
        if (round === 0) this.given.onPage?.(index, due.length);
        const result = this.#ledger.observe(() => this.#judge(unit, provisional));
        this.#ledger.keep(unit.name, { ...result, verdicts: pack(result.verdicts) }, unit.stamp);
        judged.set(unit, result);
        // The questions about handlers leave for the other thread, and its answers come in.
        if (result.handlers.size > 0) await setImmediate();
      }
      await this.#handlers.arrive(Array.from(judged.values(), ({ handlers }) => handlers));
      const facts = factsSoFar();
      const holds = ({ exchange, handlers }: Judged): boolean =>
        facts.bearOut(exchange) && this.#handlers.bearOut(handlers);
      due = units.filter((unit) => !holds(judged.get(unit)!));
      if (due.length === 0) return units.map((unit) => judged.get(unit)!.verdicts);
    }
    throw new Error(`What ${due[0]!.name} pools depends on itself.`);
  }

  #pageUnit(doc: ParsedDoc): Unit {
    const read = once(() => {
      const page = createPage(doc, this.#context);
      return { docs: [doc], claims: markAsides(readPackClaims(page, this.#context), page, this.#context.names) };
    });
    return { name: doc.source.file, stamp: doc.stamp, read };
  }

  #projectUnit(): Unit {
    const read = once(() => {
      const docs = filesBesideDocs(this.#config, this.docs);
      return { docs, claims: docs.flatMap((file) => [...readManifests(file)]) };
    });
    return { name: PROJECT, stamp: '', read };
  }

  #judge(unit: Unit, facts: Facts): Judged {
    const [config, catalog, ledger] = [this.#config, this.#catalog, this.#ledger];
    const [{ names, style, former }, { earlier, wholeProject }] = [this.#context, this.given];
    const [{ docs, claims }, { pool, exchange }] = [unit.read(), facts.open()];
    const handlers: AskedHandlers = new Map();
    const truth = { catalog, handlerFields: (name: string) => this.#handlers.ask(name, handlers) };
    const evidence = {
      config,
      truth,
      names,
      style,
      earlier,
      former,
      wholeProject,
      pool,
      once: ledger.once,
      claims: sortByKind(claims),
    };
    const rules = claims.length > 0 || unit.name === PROJECT ? RULES.filter(hasJudge) : [];
    const compared = rules.flatMap((rule) => [
      ...rule.judge(evidence),
      ...((unit.name === PROJECT && rule.judgeProject?.(evidence)) || []),
    ]);
    const search = ledger.once('code', () => codeSearch(config, this.docs, searchedFilesIn(config.home, ledger.once)));
    return { verdicts: weigh(compared, docs, { catalog, names, ...search, pool }), exchange, handlers };
  }
}

export async function judgePacks(docs: readonly ParsedDoc[], given: PacksToJudge): Promise<Verdict[]> {
  return withoutRepeats(await new Judge(docs, given).settle(), new Set(docs.flatMap(({ partials }) => partials)));
}

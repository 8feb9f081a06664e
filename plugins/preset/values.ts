import type { LoadContext } from '@docusaurus/types';
import { PackdocsError } from '../../src/base/errors.js';
import { pageBinder } from '../../src/check/servers/bind.js';
import type { Gate } from '../gate/gate.js';
import { pageAt } from '../gate/pages.js';
import { liveValuesOf, type LiveValues, type PageAddresses } from '../remark/live-values.js';
import type { ValueSource } from '../remark/transformer.js';
import { editionsOf, frozenEditionsOf, type Edition } from '../versions/editions.js';
import { readFrozen } from '../versions/frozen.js';
import { labelOf, versionOf, type Version } from '../versions/version.js';

type Placed = Edition & { map?: PageAddresses };

/** A page about several servers links a name that only one of them has. */
function addressesAmong(editions: Placed[]): PageAddresses {
  const sole = (kind: keyof PageAddresses) => (name: string) => {
    const addresses = editions.flatMap(({ map, isOverview }) => (!isOverview && map?.[kind]?.(name)) || []);
    return addresses.length === 1 ? addresses[0] : undefined;
  };
  return { packUrl: sole('packUrl'), pipelineUrl: sole('pipelineUrl') };
}

export function valuesOfEdition({ catalog, config, counts = {} }: Edition, addresses?: PageAddresses): LiveValues {
  const values = liveValuesOf(catalog, config, addresses);
  return { ...values, counts: new Map([...values.counts, ...Object.entries(counts)]) };
}

/** Gives each page the values of its own version and, where it belongs to one, of its own server. */
export class SiteValues implements ValueSource {
  readonly lenient: boolean;
  /** Set once all content has loaded: after front matter is read, and before any page is compiled. */
  placed?: Placed[];

  constructor(
    private readonly context: LoadContext,
    private readonly gate: Gate,
    private readonly docsFolder: string,
  ) {
    this.lenient = gate.isDevServer;
  }

  async values(path: string): Promise<LiveValues | undefined> {
    const version = versionOf(this.context, path);
    const all: Placed[] = this.placed ?? (await this.#unplaced(version));
    const ofVersion = all.filter(
      (edition) => version && edition.version && labelOf(edition.version) === labelOf(version),
    );
    const editions = ofVersion.length > 0 ? ofVersion : all.filter((edition) => !edition.version);
    const [whole] = editions;
    if (!whole) return undefined;
    const { original } = pageAt(path, whole.config.root, this.context, this.docsFolder);
    const [owner, other] = pageBinder(whole.config)(original);
    const own = other ? undefined : editions.find(({ server }) => server === owner?.name);
    return valuesOfEdition(own ?? whole, addressesAmong(own ? [own] : editions));
  }

  async #unplaced(version: Version | undefined): Promise<Edition[]> {
    try {
      const truth = await this.gate.truth();
      const frozen = version && readFrozen(this.context.siteDir, version);
      return frozen ? frozenEditionsOf(version, frozen, truth.config) : editionsOf(truth);
    } catch (error) {
      // The gate meets the same fault, and reports it.
      if (error instanceof PackdocsError) return [];
      throw error;
    }
  }
}

import { dirname, resolve } from 'node:path';
import type { LoadContext } from '@docusaurus/types';
import { messageOf, PackdocsError } from '../../src/base/errors.js';
import { repositoryRoot } from '../../src/base/git.js';
import { plural } from '../../src/base/words.js';
import { loadGroundTruth } from '../../src/check/ground-truth.js';
import { resolveConfig } from '../../src/check/project.js';
import { findConfigFile } from '../../src/config/load.js';
import { formatText } from '../../src/report/text.js';
import type { SiteOptions } from '../preset/options.js';
import type { Truth } from '../versions/editions.js';
import { catalogFileOf, versionOf } from '../versions/version.js';
import { checkSite, type Checked } from './check-site.js';
import { follow } from './follow.js';
import { inputsOf } from './inputs.js';
import { refusal, say } from './messages.js';
import { allowForOldServer } from './old-server.js';
import { pageAt } from './pages.js';

/** Runs the check for a site: once in a build, and after each change under the dev server. */
export class Gate {
  readonly isDevServer = process.env.NODE_ENV !== 'production';
  readonly #startedAt = Date.now();
  /** The absolute paths of the files that the site publishes. */
  #published: string[] = [];
  #truth?: Promise<Truth>;
  #checked?: Promise<Checked | undefined>;
  #failure?: string;

  constructor(
    private readonly context: LoadContext,
    private readonly options: SiteOptions,
    private readonly docsFolder: string,
  ) {}

  /** The catalog alone, for what needs it before the site knows its pages. It starts no recipe. */
  truth(): Promise<Truth> {
    return (this.#truth ??= resolveConfig(this.#location()).then(async (config) => ({
      config,
      catalog: (await loadGroundTruth(config)).catalog,
    })));
  }

  /** Checks on the first call, and then gives the last result. Undefined if no check could be done. */
  check(published: string[]): Promise<Checked | undefined> {
    this.#published = published;
    return (this.#checked ??= this.#run());
  }

  /** Throws where the last check should stop a build. */
  enforce(): void {
    if (this.#failure) throw refusal(this.#failure);
  }

  /** Checks again whenever a file that the check reads has changed. Until then, the last result stands. */
  follow(onResult: () => void): void {
    const { siteDir } = this.context;
    const files = async (): Promise<string[]> => {
      const versions = this.#published.flatMap((file) => versionOf(this.context, file) ?? []);
      const frozen = new Set(versions.map((version) => catalogFileOf(siteDir, version)));
      return [...inputsOf(this.#location(), (await this.#checked)?.result.config), ...this.#published, ...frozen];
    };
    follow(siteDir, this.#startedAt, files, async () => {
      this.#checked = Promise.resolve(await this.#run(await this.#checked));
      onResult();
    });
  }

  #location(): { root: string; config?: string } {
    const { siteDir } = this.context;
    const root = this.options.root === undefined ? undefined : resolve(siteDir, this.options.root);
    const config =
      this.options.config === undefined
        ? findConfigFile(root ?? siteDir, { upward: root === undefined })
        : resolve(siteDir, this.options.config);
    return { config, root: root ?? (config ? dirname(config) : (repositoryRoot(siteDir) ?? siteDir)) };
  }

  async #checkSite(): Promise<Checked> {
    const { siteDir, siteConfig } = this.context;
    const location = this.#location();
    const config = await resolveConfig(location);
    const pages = this.#published.map((path) => pageAt(path, config.root, this.context, this.docsFolder));
    const run = (live: boolean): Promise<Checked> =>
      checkSite({ ...location, live, siteUrl: siteConfig.url, onProgress: say }, config, pages, siteDir);
    const checked = await run(true);
    return this.isDevServer ? allowForOldServer(checked, this.#startedAt, () => run(false)) : checked;
  }

  async #run(last?: Checked): Promise<Checked | undefined> {
    this.#failure = undefined;
    try {
      const checked = await this.#checkSite();
      const { result, stale } = checked;
      console.error(formatText(result, { root: result.config.root }));
      if (stale) say(stale);
      const { errors } = result.summary;
      if (errors > 0 && this.options.onDrift !== 'warn') {
        this.#failure = `The docs have drifted from the registry: ${plural(errors, 'error')}, listed above.`;
      }
      return checked;
    } catch (error) {
      if (!this.isDevServer && !(error instanceof PackdocsError)) throw error;
      say(messageOf(error));
      this.#failure = 'The check could not be done, for the reason above.';
      return last && { ...last, stale: `The check cannot be done, so this is its last result. ${messageOf(error)}` };
    } finally {
      if (this.#failure && this.isDevServer) say(`${this.#failure} A build would fail.`);
    }
  }
}

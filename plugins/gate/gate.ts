import { dirname, resolve } from 'node:path';
import type { LoadContext } from '@docusaurus/types';
import { messageOf, PackdocsError } from '../../src/base/errors.js';
import { repositoryRoot } from '../../src/base/git.js';
import { plural } from '../../src/base/words.js';
import { check, type CheckResult } from '../../src/check/check.js';
import { findConfigFile } from '../../src/config/load.js';
import { formatText } from '../../src/report/text.js';
import type { SiteOptions } from '../preset/options.js';
import { follow } from './follow.js';
import { inputsOf } from './inputs.js';
import { refusal, say } from './messages.js';

/** Runs the check for a site: once in a build, and after each change under the dev server. */
export class Gate {
  readonly isDevServer = process.env.NODE_ENV !== 'production';
  #result?: Promise<CheckResult | undefined>;
  #failure?: string;

  constructor(
    private readonly context: LoadContext,
    private readonly options: SiteOptions,
    private readonly notesFolder: string,
  ) {}

  /** Checks on first use, so that commands such as `swizzle` start no server. Undefined if it cannot be done. */
  result(): Promise<CheckResult | undefined> {
    return (this.#result ??= this.#run());
  }

  /** Throws where the last check should stop a build. */
  async enforce(): Promise<void> {
    await this.result();
    if (this.#failure) throw refusal(this.#failure);
  }

  /** Checks again whenever a file that the check reads has changed. Until then, the last result stands. */
  follow(onResult: () => void): void {
    const files = async (): Promise<string[]> =>
      inputsOf(this.#location(), (await this.result())?.config, this.notesFolder);
    follow(this.context.siteDir, files, async () => {
      this.#result = Promise.resolve((await this.#run()) ?? (await this.result()));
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

  async #run(): Promise<CheckResult | undefined> {
    this.#failure = undefined;
    try {
      const siteUrl = this.context.siteConfig.url;
      const result = await check({ ...this.#location(), live: true, siteUrl, onProgress: say });
      console.error(formatText(result, { root: result.config.root }));
      const { errors } = result.summary;
      if (errors > 0 && this.options.onDrift !== 'warn') {
        this.#failure = `The docs have drifted from the registry: ${plural(errors, 'error')}, listed above.`;
      }
      return result;
    } catch (error) {
      if (!this.isDevServer && !(error instanceof PackdocsError)) throw error;
      say(messageOf(error));
      this.#failure = 'The check could not be done, for the reason above.';
      return undefined;
    } finally {
      if (this.#failure && this.isDevServer) say(`${this.#failure} A build would fail.`);
    }
  }
}

import type { ReadFile } from '../base/file-cache.js';
import { globMatcher } from '../base/globs.js';
import { TextFile } from '../base/text-file.js';
import { Cache, type Store } from '../cache/cache.js';
import { checkProject } from '../check/check.js';
import { openProject, rereadProject, type Project, type ProjectOptions } from '../check/project.js';
import { pageBinder } from '../check/servers/bind.js';
import type { Server } from '../check/servers/catalogs.js';
import { relativePath } from '../base/paths.js';
import { serversOf } from '../config/load.js';
import type { Finding } from '../verdicts/model.js';

/** A project as an editor has it: the files on disk, under the text of the pages that are open. */
export class Workspace {
  /** By absolute path. */
  readonly #open = new Map<string, string>();
  readonly #texts = new Map<string, TextFile>();
  #loaded?: Project;
  #loading?: Promise<Project>;

  constructor(
    private readonly options: ProjectOptions,
    private readonly store?: Store,
  ) {}

  /** Undefined while it cannot be loaded. */
  get project(): Project | undefined {
    return this.#loaded;
  }

  /** Undefined is a file that was closed. */
  edit(path: string, text: string | undefined): void {
    if (text === undefined) this.#open.delete(path);
    else this.#open.set(path, text);
  }

  diskChanged(): void {
    this.#loading = undefined;
  }

  /** The servers that a page is about. */
  serversOf(file: string): Server[] {
    const about = this.#loaded ? pageBinder(this.#loaded.config)(file) : [];
    return this.#loaded?.servers.filter(({ config }) => about.includes(config)) ?? [];
  }

  /** What `check` would find if the open pages were saved. Throws a `PackdocsError` where it would exit with 2. */
  async check(): Promise<Finding[]> {
    const loaded = await (this.#loading ??= this.#load());
    const open = this.#openPages(loaded);
    const read: ReadFile = (file) => open.get(file) ?? loaded.read(file);
    const scope = { ...loaded.scope, docs: [...new Set([...loaded.scope.docs, ...open.keys()])] };
    return (await checkProject(await rereadProject({ ...loaded, scope }, read))).findings;
  }

  save(): void {
    this.#loaded?.cache.save();
  }

  async #load(): Promise<Project> {
    this.save();
    this.#loaded = undefined;
    return (this.#loaded = await openProject(this.options, { cache: new Cache(this.store), startsNoServer: true }));
  }

  /** Also those that were never saved, where the config would take them in. */
  #openPages({ config, scope }: Project): Map<string, TextFile> {
    const matchers = [config, ...serversOf(config)].map(({ root, docs }) => globMatcher(root, docs));
    const pages = new Map<string, TextFile>();
    for (const [path, text] of this.#open) {
      const file = relativePath(config.root, path);
      if (!scope.docs.includes(file) && !matchers.some((matches) => matches(file))) continue;
      if (this.#texts.get(file)?.text !== text) this.#texts.set(file, new TextFile(file, text));
      pages.set(file, this.#texts.get(file)!);
    }
    return pages;
  }
}

// Source ─▶ the prompts, resources, variables and flags of a server, and how it is started.
import type { TextFile } from '../../base/text-file.js';
import type { Launch, Surface } from '../../catalog/surface.js';
import type { FrontEnd } from '../languages/load.js';
import type { SourceTree } from '../source-tree.js';
import { Code } from './code.js';
import { readCommands } from './commands.js';
import { libraryPrefixes } from './env/families.js';
import { envReads } from './env/reads.js';
import { settingsClass } from './env/settings-class.js';
import { structTags } from './env/struct-tags.js';
import { viper } from './env/viper.js';
import { flagsByHand } from './flags/by-hand.js';
import { goFlags } from './flags/go.js';
import { javascriptFlags } from './flags/javascript.js';
import { pythonFlags } from './flags/python.js';
import { Found, type SurfaceDialect } from './found.js';
import { readLaunch } from './launch.js';
import { goOffers } from './offers/go.js';
import { answeredByHand, listHandlers, mastraHandlers } from './offers/list-handlers.js';
import { pythonOffers } from './offers/python.js';
import { typescriptOffers } from './offers/typescript.js';
import { packagesOf, PACKAGING } from './package-files.js';

/** Declared flags come first: tests by hand add only to them, and viper makes variables of them. */
const DIALECTS: SurfaceDialect[] = [
  javascriptFlags,
  pythonFlags,
  goFlags,
  flagsByHand,
  envReads,
  libraryPrefixes,
  settingsClass,
  viper,
  structTags,
  typescriptOffers,
  pythonOffers,
  goOffers,
  listHandlers,
  mastraHandlers,
  answeredByHand,
];

/** Gathers the surface of a server, one language at a time. */
export class SurfaceReader {
  readonly #found = new Found();
  readonly #launch: Launch[] = [];
  #hasRead = false;

  constructor(private readonly tree: SourceTree) {}

  read(named: TextFile[], frontEnd: FrontEnd): void {
    if (!PACKAGING[frontEnd.name]) return;
    this.#hasRead = true;
    const packages = packagesOf(named, this.tree);
    const all = packages.flatMap(({ sources }) => sources);
    const code = new Code(all, frontEnd, this.tree);
    for (const dialect of DIALECTS) if (dialect.languages.includes(frontEnd.name)) dialect.read(code, this.#found);
    const commands = readCommands(code);
    for (const { manifest, sources } of packages) {
      const launch = manifest && readLaunch(manifest, sources);
      if (launch) this.#launch.push(commands.length > 0 ? { ...launch, commands } : launch);
    }
  }

  /** Empty where no language that was read has dialects, so that all stays unknown. */
  get surface(): Partial<Surface> {
    return this.#hasRead ? { ...this.#found.surface, launch: this.#launch.length > 0 ? this.#launch : null } : {};
  }
}

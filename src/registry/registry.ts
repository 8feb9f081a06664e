import { resolve } from 'node:path';
import { messageOf } from '../base/errors.js';
import type { Json } from '../base/json.js';
import { didYouMean } from '../base/nearest.js';
import { inlineConfig, loadConfig, resolveRoot, type Config, type ConfigLocation } from '../config/load.js';
import type { PackCaller, PackFailure, PackResult } from '../pipelines/model.js';
import { ArtifactStore } from './artifacts/store.js';
import type { PackContext } from './context.js';
import type { Definition } from './define.js';
import { DocsLibrary } from './docs/library.js';
import { PackError } from './errors.js';
import { listTool, type ListedTool } from './listing.js';
import { DEFINITIONS } from './packs/index.js';
import { parseInput } from './parse-input.js';
import { Sessions } from './repos/sessions.js';

export interface RegistryOptions extends ConfigLocation {
  /** Default: `.packdocs` in the root. */
  data?: string;
  offline?: boolean;
}

function failureOf(error: unknown, signal?: AbortSignal): PackFailure {
  if (signal?.aborted) return { code: 'cancelled', message: 'The call was cancelled.' };
  return { code: error instanceof PackError ? error.code : 'internal', message: messageOf(error) };
}

/** The bundled packs and tools over one project and one data folder. MCP and REST are thin layers on it. */
export class Registry implements PackCaller {
  readonly tools: ListedTool[] = DEFINITIONS.map(listTool);
  readonly #definitions = new Map(DEFINITIONS.map((definition) => [definition.name, definition]));
  readonly #context: PackContext;

  constructor(config: Config, options: RegistryOptions) {
    const data = options.data === undefined ? resolve(config.root, '.packdocs') : resolve(options.data);
    this.#context = {
      root: config.root,
      config,
      data,
      offline: options.offline ?? false,
      artifacts: new ArtifactStore(resolve(data, 'artifacts')),
      docs: new DocsLibrary(config),
      sessions: new Sessions(resolve(data, 'sessions')),
      caller: this,
    };
  }

  /** Never throws: a failure is a result. */
  async call(name: string, input: unknown, signal?: AbortSignal): Promise<PackResult> {
    try {
      const definition = this.#find(name);
      const output = await definition.run(parseInput(definition, input), { ...this.#context, signal });
      return { ok: true, output: definition.output.parse(output) as Json };
    } catch (error) {
      return { ok: false, error: failureOf(error, signal) };
    }
  }

  #find(name: string): Definition {
    const definition = this.#definitions.get(name);
    if (definition) return definition;
    throw new PackError('not_found', `There is no pack "${name}".${didYouMean(name, this.#definitions.keys())}`);
  }
}

/** Needs no config, and writes nothing until a pack does. */
export async function openRegistry(options: RegistryOptions = {}): Promise<Registry> {
  const config = (await loadConfig(options)) ?? inlineConfig(resolveRoot(options.root));
  return new Registry(config, options);
}

import type { Json } from '../base/json.js';
import { didYouMean } from '../base/nearest.js';
import { catalogFromTools } from '../catalog/tools-list.js';
import { inlineConfig, loadConfig, resolveRoot, type Config, type ConfigLocation } from '../config/load.js';
import type { PackCaller, PackResult } from '../pipelines/model.js';
import { createContext, type ContextOptions, type PackContext } from './context.js';
import type { Definition } from './define.js';
import { failureOf, PackError } from './errors.js';
import { listTool, type ListedTool } from './listing.js';
import { DEFINITIONS } from './packs/index.js';
import { parseInput } from './parse-input.js';
import type { Delivery, Receipt } from './triggers/model.js';
import { startScheduler } from './triggers/scheduler.js';

const CANCELLED: PackResult = { ok: false, error: { code: 'cancelled', message: 'The call was cancelled.' } };

/** The bundled packs and tools over one project and one data folder. MCP and REST are thin layers on it. */
export class Registry implements PackCaller {
  readonly tools: ListedTool[] = DEFINITIONS.map(listTool);
  readonly #definitions = new Map(DEFINITIONS.map((definition) => [definition.name, definition]));
  readonly #calls = new Map<AbortController, Promise<PackResult>>();
  readonly #context: PackContext;
  readonly #closed = new AbortController();

  constructor(config: Config, options: ContextOptions) {
    const { packs } = catalogFromTools(this.tools, { file: 'packdocs', line: 1 });
    this.#context = createContext(config, packs, this, options);
  }

  /** Never throws: a failure is a result. */
  call(name: string, input: unknown, signal?: AbortSignal): Promise<PackResult> {
    const closing = new AbortController();
    const result = this.#run(name, input, signal ? AbortSignal.any([signal, closing.signal]) : closing.signal);
    this.#calls.set(closing, result);
    return result.finally(() => this.#calls.delete(closing));
  }

  /** Fires the schedules of the data folder from now until `close`. */
  startSchedules(notify: (message: string) => void = () => {}): void {
    startScheduler(this.#context, this.#closed.signal, notify);
  }

  /** Hands a delivery to a webhook. Undefined where its signature does not hold. Throws a `PackError`. */
  async deliver(triggerId: string, delivery: Delivery): Promise<Receipt | undefined> {
    return (await import('./triggers/webhook.js')).receive(triggerId, delivery, this.#context);
  }

  /** Stops all that is under way, and waits until each call has cleaned up after itself. */
  async close(): Promise<void> {
    this.#closed.abort();
    this.#context.runs.close();
    for (const closing of this.#calls.keys()) closing.abort();
    await Promise.all(this.#calls.values());
  }

  async #run(name: string, input: unknown, signal: AbortSignal): Promise<PackResult> {
    try {
      signal.throwIfAborted();
      const definition = this.#find(name);
      const output = await definition.run(parseInput(definition, input), { ...this.#context, signal });
      return { ok: true, output: definition.output.parse(output) as Json };
    } catch (error) {
      return signal.aborted ? CANCELLED : { ok: false, error: failureOf(error) };
    }
  }

  #find(name: string): Definition {
    const definition = this.#definitions.get(name);
    if (definition) return definition;
    throw new PackError('not_found', `There is no pack "${name}".${didYouMean(name, this.#definitions.keys())}`);
  }
}

/** The registry of a server, which fires schedules. It needs no config, and writes nothing until a pack does. */
export async function openRegistry(options: ConfigLocation & ContextOptions = {}): Promise<Registry> {
  const config = (await loadConfig(options)) ?? inlineConfig(resolveRoot(options.root));
  const registry = new Registry(config, options);
  registry.startSchedules(options.notify);
  return registry;
}

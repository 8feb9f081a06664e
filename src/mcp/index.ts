import { PackdocsError } from '../base/errors.js';
import { nestsDeeperThan, type JsonObject } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import { createCatalog } from '../catalog/create.js';
import type { Catalog } from '../catalog/model.js';
import { readOffers } from '../catalog/offers-list.js';
import { catalogFromTools } from '../catalog/tools-list.js';
import { Scratch } from '../base/scratch.js';
import type { Config } from '../config/load.js';
import type { PackResult } from '../pipelines/model.js';
import { callTool } from './call-tool.js';
import { within } from './channel.js';
import type { Connection } from './connection.js';
import { unwrapOutput, unwrapSchema } from './envelope.js';
import { describeFailure } from './failure.js';
import { followJob, guessJobTools } from './jobs.js';
import { listOffers } from './list.js';
import { mayCall } from './permission.js';
import type { Mask } from './secrets.js';
import { openSession, type Session } from './session.js';
import { resolveTarget } from './target.js';
import { whyUnavailable } from './variables.js';

export type { Connection };

function catalogOf({ tools }: Session, { file = 'config', server }: Config, mask: Mask): Catalog {
  const catalog = catalogFromTools(tools, { file, line: 1 });
  for (const pack of catalog.packs) {
    if (pack.output && server?.envelope) pack.output = unwrapSchema(pack.output, server.envelope);
    if (nestsDeeperThan(pack.annotations, LIMITS.jsonDepth)) delete pack.annotations;
  }
  return mask(catalog);
}

function createConnection(session: Session, config: Config, mask: Mask, scratch: Scratch): Connection {
  const { server, live, ambient } = config;
  const { channel } = session;
  const catalog = catalogOf(session, config, mask);
  const callable = catalog.packs.filter((pack) => mayCall(pack.name, live, pack));

  async function callToEnd(pack: string, input: JsonObject, signal: AbortSignal): Promise<PackResult> {
    const call = async (tool: string, args: JsonObject): Promise<PackResult> => {
      const result = await callTool(session, tool, args, { signal, timeout: live.timeout * 1000 });
      return result.ok ? { ok: true, output: unwrapOutput(result.output, server?.envelope, ambient.outputs) } : result;
    };
    const result = await call(pack, input);
    if (!result.ok) return result;
    const jobTools = server?.jobs ?? guessJobTools(result.output, callable);
    return (jobTools && (await followJob(result.output, jobTools, call, signal))) ?? result;
  }

  return {
    catalog,
    scratch: scratch.path(),
    mask,
    async wholeCatalog() {
      const offers = await listOffers(session.client, channel.transport, server!.timeout);
      return createCatalog({ ...catalog, ...mask(readOffers(offers, { file: config.file ?? 'config', line: 1 })) });
    },
    async call(pack, input, cancel) {
      const signals = cancel ? [channel.broken, cancel] : [channel.broken];
      try {
        return await within({ seconds: live.timeout, key: 'live.timeout' }, signals, (signal) =>
          callToEnd(pack, input, signal),
        );
      } catch (error) {
        throw new PackdocsError(describeFailure('The server', error, channel.stderr(), mask));
      }
    },
    async close() {
      await channel.close();
      scratch.remove();
    },
  };
}

/**
 * Starts or reaches the configured server, once `prepare` has filled its scratch folder. Throws a `PackdocsError`,
 * and then leaves nothing running.
 */
export async function connect(config: Config, prepare?: (scratch: string) => Promise<void>): Promise<Connection> {
  const { server } = config;
  if (!server) throw new PackdocsError(`${config.file ?? 'The config'} names no "server".`);
  const scratch = new Scratch();
  try {
    const target = resolveTarget(server, config, scratch.path());
    await prepare?.(scratch.path());
    return createConnection(await openSession(target, server), config, target.mask, scratch);
  } catch (error) {
    scratch.remove();
    throw error;
  }
}

/** The catalog of all that the configured server lists. */
export async function listCatalog(config: Config): Promise<Catalog> {
  const connection = await connect(config).catch((error: unknown) => {
    const absent = whyUnavailable(config);
    if (!absent || !(error instanceof PackdocsError)) throw error;
    const advice = 'Give the catalog a "source" or a "snapshot", which needs no server.';
    throw new PackdocsError(`The server does not list its tools while ${absent}. ${advice}\n${error.message}`);
  });
  return connection.wholeCatalog().finally(() => connection.close());
}

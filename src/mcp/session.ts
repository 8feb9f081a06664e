import { Client, ProtocolError } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { PackdocsError } from '../base/errors.js';
import { packageVersion } from '../base/package-root.js';
import type { ServerConfig } from '../config/server.js';
import { within, type Channel } from './channel.js';
import { describeFailure, httpStatusOf } from './failure.js';
import { openHttp } from './http.js';
import { listTools } from './list.js';
import { openStdio } from './stdio.js';
import type { Target } from './target.js';

export interface Session {
  client: Client;
  channel: Channel;
  /** As the server listed them. */
  tools: unknown[];
  /** Present from revision 2026-07-28 on, where tasks are an extension. */
  tasks?: TasksClientExtension;
}

interface Attempt {
  open: () => Channel;
  /** Asks for revision 2026-07-28, and says `initialize` only to a server that refuses the question. */
  probes?: boolean;
}

/** Servers that died or fell silent at the probe. Each recipe starts its server anew, and need not wait for that again. */
const upsetByProbe = new WeakSet<ServerConfig>();

/** The probe goes first, as revision 2026-07-28 says: a server of both eras may offer less to the older one. */
function attemptsFor(target: Target, server: ServerConfig): Attempt[] {
  const open = (): Channel => ('command' in target ? openStdio(target) : openHttp(target, 'streamable'));
  const attempts = upsetByProbe.has(server) ? [{ open }] : [{ open, probes: true }, { open }];
  return 'command' in target ? attempts : [...attempts, { open: () => openHttp(target, 'sse') }];
}

function createClient({ probes }: Attempt, seconds: number): Pick<Session, 'client' | 'tasks'> {
  const identity = { name: 'packdocs', version: packageVersion() };
  if (!probes) return { client: new Client(identity) };
  const tasks = new TasksClientExtension();
  const versionNegotiation = { mode: 'auto', probe: { timeoutMs: (seconds * 1000) / 2 } } as const;
  return { client: new Client(identity, { versionNegotiation, extensions: [tasks] }), tasks };
}

/** The server is there and did not understand, so another revision or transport may do better. */
function isRefusal(error: unknown): boolean {
  const status = httpStatusOf(error) ?? 0;
  return error instanceof ProtocolError || (status >= 400 && status < 500 && ![401, 403, 429].includes(status));
}

/** Reaches the server by whichever revision and transport it speaks, and reads its list. Throws a `PackdocsError`. */
export async function openSession(target: Target, server: ServerConfig): Promise<Session> {
  const seconds = server.timeout;
  let failure: string | undefined;
  for (const attempt of attemptsFor(target, server)) {
    const { client, tasks } = createClient(attempt, seconds);
    let channel: Channel | undefined;
    let isConnected = false;
    try {
      const { transport, broken } = (channel = attempt.open());
      const tools = await within({ seconds, key: 'server.timeout' }, [broken], async (signal) => {
        const options = { signal, timeout: seconds * 1000 };
        await client.connect(transport, options);
        isConnected = true;
        return listTools(client, transport, options);
      });
      if (!attempt.probes) upsetByProbe.add(server);
      return { client, channel, tools, tasks: client.getProtocolEra() === 'modern' ? tasks : undefined };
    } catch (error) {
      await channel?.close();
      if (attempt.probes && !isConnected) continue;
      const described = describeFailure(`The server (${target.label})`, error, channel?.stderr() ?? '', target.mask);
      if (isConnected || !isRefusal(error)) throw new PackdocsError(described);
      failure ??= described;
    }
  }
  throw new PackdocsError(failure);
}

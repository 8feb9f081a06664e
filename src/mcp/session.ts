import { Client, ProtocolError } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { PackdocsError } from '../base/errors.js';
import { packageVersion } from '../base/package-root.js';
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
  /** A modern server has no `initialize`. */
  isModern?: boolean;
}

/** Most servers still answer `initialize`, so it goes first: asking for the revision would cost them a second start. */
function attemptsFor(target: Target): Attempt[] {
  const open = (): Channel => ('command' in target ? openStdio(target) : openHttp(target, 'streamable'));
  const attempts = [{ open }, { open, isModern: true }];
  return 'command' in target ? attempts : [...attempts, { open: () => openHttp(target, 'sse') }];
}

function createClient({ isModern }: Attempt): Pick<Session, 'client' | 'tasks'> {
  const identity = { name: 'packdocs', version: packageVersion() };
  if (!isModern) return { client: new Client(identity) };
  const tasks = new TasksClientExtension();
  return { client: new Client(identity, { versionNegotiation: { mode: 'auto' }, extensions: [tasks] }), tasks };
}

/** The server is there and did not understand, so another revision or transport may do better. */
function isRefusal(error: unknown): boolean {
  const status = httpStatusOf(error) ?? 0;
  return error instanceof ProtocolError || (status >= 400 && status < 500 && ![401, 403, 429].includes(status));
}

/** Reaches the server by whichever revision and transport it speaks, and reads its list. Throws a `PackdocsError`. */
export async function openSession(target: Target, seconds: number): Promise<Session> {
  let failure: string | undefined;
  for (const attempt of attemptsFor(target)) {
    const { client, tasks } = createClient(attempt);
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
      return { client, channel, tools, tasks };
    } catch (error) {
      await channel?.close();
      const described = describeFailure(`The server (${target.label})`, error, channel?.stderr() ?? '', target.mask);
      if (isConnected || !isRefusal(error)) throw new PackdocsError(described);
      failure ??= described;
    }
  }
  throw new PackdocsError(failure);
}

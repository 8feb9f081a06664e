import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { messageOf, PackdocsError } from '../base/errors.js';
import { formatBytes, LIMITS } from '../base/limits.js';
import type { ModelConfig } from '../config/decks.js';
import { DeckError } from './errors.js';

const ATTEMPTS = 5;
const LONGEST_WAIT_SECONDS = 60;

const toolCallSchema = z.looseObject({
  id: z.string(),
  function: z.looseObject({ name: z.string(), arguments: z.string() }),
});
/** Some endpoints give a list of parts, of which only those of the type "text" are the model's words. */
const contentSchema = z.union([
  z.string(),
  z.array(z.looseObject({ type: z.string().optional(), text: z.string().nullish() })),
]);
const replySchema = z.looseObject({ content: contentSchema.nullish(), tool_calls: z.array(toolCallSchema).nullish() });
const completionSchema = z.object({
  choices: z.array(z.object({ message: replySchema, finish_reason: z.string().nullish() })).min(1),
});

export type ToolCall = z.output<typeof toolCallSchema>;
type Reply = z.output<typeof replySchema>;

export function wordsOfReply({ content }: Reply): string {
  if (!Array.isArray(content)) return content ?? '';
  return content.map(({ type = 'text', text }) => (type === 'text' ? (text ?? '') : '')).join('');
}

/** A client of the chat completions protocol. The key goes into one header, and is masked in all that comes back. */
export class Model {
  readonly #key: string;

  constructor(
    private readonly config: ModelConfig,
    private readonly onProgress?: (message: string) => void,
  ) {
    this.#key = process.env[config.keyEnv]?.trim() ?? '';
    if (!this.#key) throw new PackdocsError(`The model ${config.name} needs a key: set ${config.keyEnv}.`);
  }

  async complete(request: { messages: object[]; tools: object[] }, signal?: AbortSignal): Promise<Reply> {
    const body = JSON.stringify({ model: this.config.name, ...request });
    for (let attempt = 1; ; attempt++) {
      const { response, text } = await this.#post(body, signal);
      if (response.ok) return readReply(text);
      const isPassing = response.status === 429 || response.status >= 500;
      if (!isPassing || attempt === ATTEMPTS) throw this.#refusal(response.status, text);
      const seconds = Math.min(secondsAsked(response) ?? 2 ** (attempt - 1), LONGEST_WAIT_SECONDS);
      this.onProgress?.(`The model's endpoint answered ${response.status}. Trying again in ${seconds} s.`);
      await sleep(seconds * 1000, undefined, { signal });
    }
  }

  async #post(body: string, signal?: AbortSignal): Promise<{ response: Response; text: string }> {
    const address = new URL(this.config.url);
    address.pathname = `${address.pathname.replace(/\/$/, '')}/chat/completions`;
    const timeout = AbortSignal.timeout(Math.ceil(this.config.timeoutSeconds * 1000));
    try {
      const response = await fetch(address, {
        method: 'POST',
        headers: { authorization: `Bearer ${this.#key}`, 'content-type': 'application/json' },
        body,
        redirect: 'error',
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      return { response, text: this.#mask(await readBody(response)) };
    } catch (error) {
      signal?.throwIfAborted();
      const reason = timeout.aborted
        ? `none came in ${this.config.timeoutSeconds} s. Try a higher decks.model.timeoutSeconds`
        : `${this.#mask(messageOf((error as Error).cause ?? error))}. Check decks.model.url`;
      throw new DeckError(`The model at ${address.origin} gave no reply: ${reason}.`);
    }
  }

  /** Local servers take any key. A short stand-in such as "none" is no secret, and masking it would garble slides. */
  #mask(text: string): string {
    return this.#key.length < 8 ? text : text.replaceAll(this.#key, '***');
  }

  #refusal(status: number, text: string): DeckError {
    let advice = 'Check decks.model.url and decks.model.name';
    if (status === 401 || status === 403) advice = `Check the key in ${this.config.keyEnv}`;
    if (status === 429 || status >= 500) advice = `That was attempt ${ATTEMPTS}; try again later`;
    return new DeckError(`The model's endpoint answered ${status}: ${text.trim().slice(0, 300)}. ${advice}.`);
  }
}

function secondsAsked(response: Response): number | undefined {
  const header = response.headers.get('retry-after');
  if (!header) return undefined;
  const seconds = /^[\d.]+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > LIMITS.replyBytes) throw new Error(`it sent more than the limit of ${formatBytes(LIMITS.replyBytes)}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function readReply(text: string): Reply {
  let choice;
  try {
    choice = completionSchema.parse(JSON.parse(text)).choices[0]!;
  } catch {
    throw new DeckError(`The model's reply is no chat completion: ${text.slice(0, 200)}. Check decks.model.url.`);
  }
  if (choice.finish_reason === 'length') {
    throw new DeckError('The model ran out of tokens in mid-reply. Try a narrower intent, or a larger model.');
  }
  return choice.message;
}

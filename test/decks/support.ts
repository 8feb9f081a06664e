import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { inlineConfig } from '../../src/config/load.js';
import { newDeck } from '../../src/decks/new-deck.js';
import { Registry } from '../../src/registry/registry.js';

const stages = Array.from({ length: 9 }, (_, index) => `${index + 1}. Stage ${index + 1} holds the heat steady.`);

export const DOCS = {
  'docs/kiln.md': `---
title: Firing the kiln
description: From a cold shelf to a finished pot.
---

A firing takes a day, and cannot be hurried. See [the log](https://clay.example/log) for times. ![a kiln](kiln.png)

## Loading

- Leave a finger of room between pots.
- Never type \`<script>alert(1)</script>\` into the controller. <script>alert(2)</script>

## Stages

The controller runs through these:

${stages.join('\n')}

## Cones

| Cone | Heat |
|---|---|
| 06 | 999 degrees, for bisque |
| 6 | 1222 degrees, for stoneware |

## Starting

Start it from a terminal:

\`\`\`sh
studio fire --cone 6
\`\`\`

## Cooling

The door stays shut until the pots are cool. Ask :pack[kiln.fire] first. There are :count[packs] ways to crack one.

## More on the kiln

- [Building a kiln from bricks, and firing it](https://clay.example/bricks)
`,
  'docs/glaze.md': '# Glaze\n\nDip each pot twice, and wipe its foot with a sponge.\n',
};

const KINDS = ['title', 'agenda', 'bullets', 'code', 'table', 'bullets', 'quote', 'closing'];

export function slidesOf(kinds = KINDS) {
  return kinds
    .map(
      (kind, index) =>
        `<section class="slide" data-type="${kind}"><h2>Part ${index}</h2><p>Heat ${index}00.</p></section>`,
    )
    .join('\n');
}

export const deckIn = (root, folder = 'firing') =>
  readFileSync(join(root, 'output/decks', folder, 'index.html'), 'utf8');

/** Makes the deck "firing" in process, over the real docs packs. */
export function makeDeck(root, { config: input, ...request } = {}) {
  const config = inlineConfig(root, input);
  const caller = new Registry(config, {});
  return newDeck({
    config,
    caller,
    name: 'firing',
    intent: 'Firing the kiln',
    mayReplace: async () => true,
    ...request,
  });
}

function completion(message) {
  const choice = {
    index: 0,
    message: { role: 'assistant', ...message },
    finish_reason: message.tool_calls ? 'tool_calls' : 'stop',
  };
  return { status: 200, body: { id: 'chatcmpl-1', object: 'chat.completion', choices: [choice] } };
}

export const says = (content) => completion({ content });

/** A reply that calls tools, each given as `[name, arguments]`. */
export function calls(...tools) {
  const tool_calls = tools.map(([name, input], index) => ({
    id: `call_${index}`,
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  }));
  return completion({ content: null, tool_calls });
}

/** What a real endpoint refuses: a tool name with a dot, or a tool call that got no answer. */
function breaksProtocol({ messages, tools }) {
  const asked = messages.flatMap((message) => message.tool_calls?.map(({ id }) => id) ?? []);
  const answered = messages.filter(({ role }) => role === 'tool').map((message) => message.tool_call_id);
  return asked.join() !== answered.join() || tools.some((tool) => !/^[\w-]+$/.test(tool.function.name));
}

/** A chat completions endpoint that gives these replies in turn, and the last one ever after. `null` never answers. */
export async function scriptedEndpoint(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = JSON.parse(Buffer.concat(await request.toArray()).toString());
    requests.push({ ...sent, authorization: request.headers.authorization });
    const isValid = request.url === '/v1/chat/completions' && !breaksProtocol(sent);
    const reply = isValid ? replies[Math.min(requests.length, replies.length) - 1] : { status: 400, body: {} };
    if (reply) response.writeHead(reply.status, reply.headers).end(JSON.stringify(reply.body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const model = { url: `http://127.0.0.1:${server.address().port}/v1`, name: 'clay-1' };
  const answers = (turn) =>
    requests[turn].messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.parse(content));
  return { requests, answers, model, config: { decks: { model } } };
}

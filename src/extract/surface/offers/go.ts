// mcp-go's `mcp.NewPrompt(…)` and `mcp.NewResource(…)`, and the official SDK's `&mcp.Prompt{…}`.
import { itemsOf, proseOf, resolve, textOf } from '../../evaluate/options.js';
import type { Unknown, Value } from '../../evaluate/values.js';
import type { Code } from '../code.js';
import { RUN_TIME_NAME, type Found, type SurfaceDialect } from '../found.js';
import { lastName, pathOf, type CallSite, type Site } from '../sites.js';
import { addObject, argumentOf, inputOf, keyIn } from './described.js';

const OF_SDK = /^\w*(mcp|sdk|protocol)\w*\.(New)?(Prompt|Resource|ResourceTemplate)$/i;

const optionsIn = (values: Value[]): Unknown[] => values.map(resolve).filter((known) => known.kind === 'unknown');

const setting = (options: Unknown[], name: RegExp): Value | undefined =>
  options.find((option) => name.test(option.name ?? ''))?.args?.[0];

function readConstructor(call: CallSite, code: Code, found: Found): void {
  const [first, ...rest] = call.node.args;
  const kind = lastName(call.node.callee) === 'NewPrompt' ? 'prompts' : 'resources';
  for (const { name: key, view } of code.names(call, first)) {
    const values = itemsOf(view.value({ kind: 'list', items: rest }));
    const options = optionsIn(values);
    const description = proseOf(setting(options, /^With\w+Description$/));
    if (!key) found.gap(kind, call, RUN_TIME_NAME);
    else if (kind === 'resources') {
      const mimeType = textOf(setting(options, /MIMEType$/));
      found.resource({ name: textOf(values[0]) ?? key, uri: key, description, mimeType }, view.origin);
    } else {
      const properties = options.flatMap(({ name: option, args: [name, ...more] = [] }) => {
        const [text, inner] = [textOf(name), optionsIn(more)];
        const isRequired = inner.some((one) => one.name === 'RequiredArgument');
        return option === 'WithArgument' && text
          ? argumentOf(text, proseOf(setting(inner, /Description$/)), isRequired)
          : [];
      });
      const others = options.filter(({ name = '' }) => name.startsWith('WithPrompt'));
      const input = inputOf(properties, properties.length + others.length < values.length);
      found.prompt({ name: key, description, input }, view.origin);
    }
  }
}

function readRecord(site: Site, code: Code, found: Found): void {
  const { node } = site;
  if (node.kind !== 'record' || node.entries.length === 0 || !OF_SDK.test(pathOf(node.type ?? node))) return;
  const kind = lastName(node.type) === 'Prompt' ? 'prompts' : 'resources';
  for (const view of code.views(site, (seen) => keyIn(kind, seen.value(node)) !== undefined))
    addObject(kind, view.value(node), view.origin, found);
}

export const goOffers: SurfaceDialect = {
  languages: ['go'],
  read(code, found) {
    for (const call of code.calls(/New(?:Prompt|Resource|ResourceTemplate)/))
      if (OF_SDK.test(pathOf(call.node.callee))) readConstructor(call, code, found);
    for (const site of code.sites(/\.(Prompt|Resource|ResourceTemplate)\{/)) readRecord(site, code, found);
    for (const call of code.calls(/Register(?:Prompt|Resource|ResourceTemplate)/)) {
      const kind = lastName(call.node.callee) === 'RegisterPrompt' ? 'prompts' : 'resources';
      if (call.node.args.length > 1) found.gap(kind, call, 'this way of registering is not followed');
    }
  },
};

// A low-level server's handlers for `prompts/list`, `resources/list` and `resources/templates/list`.
import { invoke } from '../../evaluate/calls.js';
import { itemsOf, presentOptions } from '../../evaluate/options.js';
import { UNSEEN } from '../../evaluate/values.js';
import type { Expression } from '../../languages/syntax.js';
import type { Code } from '../code.js';
import type { Found, SurfaceDialect } from '../found.js';
import { isCall, lastName, literalText, placeOf, type Site } from '../sites.js';
import { fieldOf } from '../view.js';
import { addObject, type OfferKind } from './described.js';

const REQUEST =
  /^(on_)?list_?(prompts|resources|resource_?templates)(RequestSchema)?$|^(prompts|resources(\/templates)?)\/list$/i;
const CUE =
  /\bList(Prompts|Resources|ResourceTemplates)RequestSchema|list_(prompts|resources|resource_templates)\b|(prompts|resources|templates)\/list\b/;

const nameIn = (node: Expression | undefined): string =>
  literalText(node) ?? lastName(node?.kind === 'call' ? node.callee : node);

/** The handlers that a node installs, each with the name of its request. */
function handlersAt(site: Site): [request: string, handler: Expression | undefined][] {
  const { node } = site;
  if (node.kind === 'decorated') return node.decorators.map((decorator) => [nameIn(decorator), node.value]);
  if (!isCall(site)) return [];
  const { callee, args, named = [] } = site.node;
  if (lastName(callee) === 'setRequestHandler') return [[nameIn(args[0]), args[1]]];
  if (callee.kind === 'call') return [[nameIn(callee), args[0]]];
  return named.map(({ key, value }) => [nameIn(key), value]);
}

function readListed(kind: OfferKind, handler: Expression | undefined, site: Site, code: Code, found: Found): void {
  const view = code.view(site);
  const { scope } = view;
  const answer = scope.machine.detached(() => invoke(view.value(handler), { args: UNSEEN, scope, at: placeOf(site) }));
  const items = presentOptions(answer).flatMap((result) =>
    itemsOf(fieldOf(result, 'prompts', 'resources', 'resourceTemplates', 'resource_templates') ?? result),
  );
  for (const item of items) addObject(kind, item, site, found);
  if (items.length === 0) found.gap(kind, site, 'the list may be filled by code that was not followed');
}

const kindOf = (request: string): OfferKind => (/prompts/i.test(request) ? 'prompts' : 'resources');

export const listHandlers: SurfaceDialect = {
  languages: ['python', 'typescript'],
  read(code, found) {
    for (const site of code.sites(CUE)) {
      for (const [request, handler] of handlersAt(site))
        if (REQUEST.test(request)) readListed(kindOf(request), handler, site, code, found);
    }
  },
};

const MASTRA_HANDLER = /\b(listPrompts|listResources|resourceTemplates)\b/;

/** Mastra takes the handlers as the members of an object: `prompts: { listPrompts }`. */
export const mastraHandlers: SurfaceDialect = {
  languages: ['typescript'],
  read(code, found) {
    if (code.filesWith(/['"]@mastra\/mcp['"]/).length === 0) return;
    for (const site of code.sites(MASTRA_HANDLER)) {
      for (const { key, value } of site.node.kind === 'record' ? site.node.entries : []) {
        const request = literalText(key) ?? '';
        if (MASTRA_HANDLER.test(request)) readListed(kindOf(request), value, site, code, found);
      }
    }
  },
};

const COMPARED_METHOD = /(?:\bcase|[=!]=) ?['"`](prompts|resources)(?:\/templates)?\/list['"`]/g;

/** A server that speaks JSON-RPC with no SDK compares the method's name. */
export const answeredByHand: SurfaceDialect = {
  languages: ['go', 'python', 'typescript'],
  read(code, found) {
    for (const source of code.filesWith(/\/list['"`]/)) {
      for (const { index: start, 0: text, 1: kind } of source.text.matchAll(COMPARED_METHOD))
        found.gap(kindOf(kind!), { source, start, end: start + text.length }, 'the request is answered by hand');
    }
  },
};

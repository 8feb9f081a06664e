// `@mcp.prompt`, `@mcp.resource("kiln://log")`, an `MCPMixin`'s `@mcp_prompt`, `add_prompt(…)` and `add_resource(…)`.
import { resolve, textOf } from '../../evaluate/options.js';
import type { Known, Value } from '../../evaluate/values.js';
import type { CallSyntax, Expression } from '../../languages/syntax.js';
import { signatureSchema } from '../../schemas/python-signature.js';
import { Reading } from '../../schemas/reading.js';
import type { Code } from '../code.js';
import { RUN_TIME_NAME, type Found, type SurfaceDialect } from '../found.js';
import { isCall, lastName, namedArgument, pathOf, type Site } from '../sites.js';
import type { View } from '../view.js';
import { addObject, keyIn, type OfferKind } from './described.js';

const CUE = /[.@](mcp_)?(prompt|resource)\b|\badd_(prompt|resource|template)/;
const BORROWS =
  /(mcp|server|app|main)\w*\.(mount|import_server|add_provider)$|\.(as_proxy|from_openapi|from_fastapi)$/i;

/** A function, and the call that says how it is offered. */
interface Offer {
  kind: OfferKind;
  handler: Expression | undefined;
  options?: CallSyntax;
}

function offerBy(decorator: Expression, handler: Expression | undefined): Offer[] {
  const options = decorator.kind === 'call' ? decorator : undefined;
  const name = lastName(options?.callee ?? decorator).replace(/^mcp_/, '');
  return name === 'prompt' || name === 'resource' ? [{ kind: `${name}s`, handler, options }] : [];
}

function offersAt(site: Site): Offer[] {
  const { node, parent } = site;
  if (node.kind === 'decorated') return node.decorators.flatMap((decorator) => offerBy(decorator, node.value));
  if (!isCall(site)) return [];
  const { callee, args } = site.node;
  if (callee.kind === 'call') return offerBy(callee, args[0]);
  const handler = args[0] ?? namedArgument(site.node, 'fn');
  const options = { ...site.node, args: args.slice(1) };
  const made = /^\w*(Prompt|Resource|Template)\.from_function$|\.add_(resource)_fn$/.exec(pathOf(callee));
  if (made) return [{ kind: made[1] === 'Prompt' ? 'prompts' : 'resources', handler, options }];
  const isApplied = parent?.node.kind === 'decorated' || (isCall(parent) && parent.node.callee === node);
  const isDirect = !isApplied && /(mcp|server|app)\w*\.prompt$/i.test(pathOf(callee));
  return isDirect ? [{ kind: 'prompts', handler, options }] : [];
}

function readOffer({ kind, handler, options }: Offer, site: Site, code: Code, found: Found): void {
  const option = (...keys: string[]): Expression | undefined => options && namedArgument(options, ...keys);
  const functionIn = (view: View): Known => resolve(view.value(handler));
  const ownName = (known: Known): string | undefined => (known.kind === 'closure' ? known.syntax.name : undefined);
  const given = (kind === 'prompts' ? option('name') : option('uri', 'uri_template')) ?? options?.args[0];
  const keyOf = (view: View): string | undefined => (given ? view.text(given) : ownName(functionIn(view)));

  for (const view of code.views(site, (seen) => keyOf(seen) !== undefined)) {
    const [key, known] = [keyOf(view), functionIn(view)];
    const closure = known.kind === 'closure' ? known : undefined;
    const description = view.prose(option('description')) ?? closure?.syntax.doc;
    if (!key) found.gap(kind, site, RUN_TIME_NAME);
    else if (kind === 'prompts') {
      const input = closure ? signatureSchema(closure, new Reading('input', 4), []) : null;
      found.prompt({ name: key, description, input }, view.origin);
    } else {
      const [name, mimeType] = [view.text(option('name')) ?? ownName(known) ?? key, view.text(option('mime_type'))];
      found.resource({ name, uri: key, description, mimeType }, view.origin);
    }
  }
}

/** `add_resource(TextResource(uri=…))`, or `add_prompt(function)`. What `from_function` makes is read where it is made. */
function readAdded(site: Site<CallSyntax>, code: Code, found: Found): void {
  const [added] = site.node.args;
  const kind = lastName(site.node.callee) === 'add_prompt' ? 'prompts' : 'resources';
  const value: Value = code.view(site).value(added);
  const known = resolve(value);
  if (known.kind === 'unknown' && known.name === 'from_function') return;
  if (known.kind === 'closure' && kind === 'prompts') readOffer({ kind, handler: added }, site, code, found);
  else if (keyIn(kind, value) ?? textOf(value) === undefined) addObject(kind, value, site, found);
}

export const pythonOffers: SurfaceDialect = {
  languages: ['python'],
  read(code, found) {
    const mixins = code.filesWith(/@mcp_(prompt|resource)\b/);
    const registrations = mixins.length > 0 ? code.calls(/register_(?:all|prompts|resources)/) : [];
    const isPrefixed = registrations.some(({ node }) => node.args[1] ?? namedArgument(node, 'prefix'));
    for (const site of code.sites(CUE)) {
      for (const offer of offersAt(site)) {
        if (isPrefixed && mixins.includes(site.source)) found.gap(offer.kind, site, RUN_TIME_NAME);
        else readOffer(offer, site, code, found);
      }
      if (isCall(site) && /(mcp|server|app)\w*\.add_(prompt|resource|template)$/i.test(pathOf(site.node.callee)))
        readAdded(site, code, found);
    }
    for (const call of code.calls(/mount|import_server|add_provider|as_proxy|from_openapi|from_fastapi/)) {
      if (!BORROWS.test(pathOf(call.node.callee)) || code.view(call).text(call.node.args[0])?.startsWith('/')) continue;
      for (const kind of ['prompts', 'resources'] as const) found.gap(kind, call, "another server's are offered too");
    }
  },
};

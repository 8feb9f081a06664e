// Code that is read and not run, since a variable or a flag counts on any path through it.
import type { TextFile } from '../../base/text-file.js';
import { partsOf, textAt, type CallSyntax, type Expression, type Place } from '../languages/syntax.js';
import type { FunctionSyntax, Statement, Syntax } from '../languages/syntax.js';

/** A node of the syntax, in its place. */
export interface Site<Node extends Syntax = Syntax> {
  node: Node;
  parent?: Site;
  source: TextFile;
}

export type CallSite = Site<CallSyntax>;

export const isCall = (site: Site | undefined): site is CallSite => site?.node.kind === 'call';

/** Every node under these, in the order of the text. A function's body is lowered only if its text has the cue. */
export function sitesUnder(roots: Syntax[], source: TextFile, cue?: RegExp): Site[] {
  const sites: Site[] = [];
  const pending = roots.toReversed().map((node): Site => ({ node, source }));
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    sites.push(parent);
    const { node } = parent;
    const body = node.kind === 'function' && cue?.test(textAt(node.at)) ? node.body() : [];
    const parts = partsOf(node).concat(body);
    for (let part = parts.pop(); part; part = parts.pop()) pending.push({ node: part, parent, source });
  }
  return sites;
}

/** The site and those that hold it, innermost first. */
export function* outwardFrom(site: Site | undefined): Iterable<Site> {
  for (let outer = site; outer; outer = outer.parent) yield outer;
}

export function placeOf(site: Site): Place {
  // A call in a chain starts where the whole chain does, which may be many lines up.
  const [first] = site.node.kind === 'call' && site.node.callee.kind === 'member' ? site.node.args : [];
  if (first?.kind === 'literal' && first.at) return first.at;
  for (const { node } of outwardFrom(site)) {
    const at = 'at' in node ? node.at : node.kind === 'index' && 'at' in node.target ? node.target.at : undefined;
    if (at) return at;
  }
  return { source: site.source, start: 0, end: 0 };
}

export function enclosingFunction(site: Site): FunctionSyntax | undefined {
  for (const { node } of outwardFrom(site)) if (node.kind === 'function') return node;
  return undefined;
}

/** `os.environ.get`, as written. What is neither a name nor a member stands as `?`. */
export function pathOf(node: Syntax): string {
  return node.kind === 'name' ? node.name : node.kind === 'member' ? `${pathOf(node.target)}.${node.key}` : '?';
}

export function lastName(node: Syntax | undefined): string {
  return node?.kind === 'name' ? node.name : node?.kind === 'member' ? node.key : '';
}

export const literalText = (node: Syntax | undefined): string | undefined =>
  node?.kind === 'literal' && typeof node.value === 'string' ? node.value : undefined;

export function namedArgument({ named }: CallSyntax, ...keys: string[]): Expression | undefined {
  return named?.find(({ key }) => keys.includes(literalText(key) ?? ''))?.value;
}

/** The calls that are chained on to one: `.default(80)` and `.env('PORT')` after `new Option('--port')`. */
export function chainedAfter(site: Site): CallSyntax[] {
  const [method, call] = [site.parent, site.parent?.parent];
  const isChained = method?.node.kind === 'member' && isCall(call) && call.node.callee === method.node;
  return isChained ? [call.node, ...chainedAfter(call)] : [];
}

/** The statements that run before this one in its own block. */
export function statementsBefore({ node, parent }: Site): Statement[] {
  const holder = parent?.node;
  if (!holder) return [];
  const lists: Statement[][] = [];
  if (holder.kind === 'if') lists.push(holder.then, holder.otherwise);
  else if (holder.kind === 'function') lists.push(holder.body());
  else if ('body' in holder) lists.push(holder.body);
  return lists.flatMap((list) => list.slice(0, Math.max(0, list.indexOf(node as Statement))));
}

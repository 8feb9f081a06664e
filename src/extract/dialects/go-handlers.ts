// A typed Go handler states its tool's schemas in its own signature.
import { evaluate } from '../evaluate/expressions.js';
import { resolve } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import { nameOfType, UNKNOWN, type Closure, type Known, type Value } from '../evaluate/values.js';
import type { Expression } from '../languages/syntax.js';

interface HandlerTypes {
  handler: Closure;
  input: Known;
  output?: Known;
}

const MAX_CANDIDATES = 200;

/** `*mcp.CallToolParamsFor[Args]` stands for `Args`. */
function typeOf(syntax: Expression | undefined, scope: Scope): Known {
  const type = syntax ? resolve(evaluate(syntax, scope)) : UNKNOWN;
  const inner =
    type.kind === 'unknown' && /For$|^ServerRequest$/.test(type.name ?? '') ? resolve(type.typeArguments?.[0]) : type;
  return inner.kind === 'unknown' && inner.name === 'CallToolParamsFor' ? resolve(inner.typeArguments?.[0]) : inner;
}

/** The functions that were in reach where a closure was made, such as the one that it wraps. */
function capturedFunctions({ scope }: Closure): Value[] {
  const found: Value[] = [];
  for (let at: Scope | undefined = scope; at && !at.isTopLevel; at = at.parent) {
    found.push(...Array.from(at.variables.values(), ({ value }) => value));
  }
  return found;
}

function firstTyped(candidates: Value[], seen: Set<Known>): HandlerTypes | undefined {
  for (const candidate of candidates) {
    const types = handlerTypes(candidate, seen);
    if (types) return types;
  }
  return undefined;
}

/** A generic wrapper's closure has a type parameter for its input; the handler that it captured has the real type. */
export function handlerTypes(value: Value | undefined, seen = new Set<Known>()): HandlerTypes | undefined {
  const handler = resolve(value);
  if (seen.has(handler) || seen.size > MAX_CANDIDATES) return undefined;
  seen.add(handler);
  // A library's wrapper, or a conversion, keeps the types of the handler that it is given.
  if (handler.kind === 'unknown') return firstTyped(handler.args ?? [], seen);
  if (handler.kind !== 'closure') return undefined;
  const { syntax, scope } = handler;
  const input = typeOf(syntax.parameters.at(-1)?.type, scope);
  if (input === UNKNOWN || (input.kind === 'unknown' && !input.name)) {
    return firstTyped(capturedFunctions(handler), seen);
  }
  if (/^(Context|CallToolRequest)$/.test(nameOfType(input))) return undefined;
  return { handler, input, output: typeOf(syntax.results?.at(-2), scope) };
}

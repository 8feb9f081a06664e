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

const MAX_WRAPPERS = 8;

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

/** A generic wrapper's closure has a type parameter for its input; the handler that it captured has the real type. */
export function handlerTypes(value: Value | undefined, depth = 0): HandlerTypes | undefined {
  const handler = resolve(value);
  if (handler.kind !== 'closure' || depth > MAX_WRAPPERS) return undefined;
  const { syntax, scope } = handler;
  const input = typeOf(syntax.parameters.at(-1)?.type, scope);
  if (input === UNKNOWN || (input.kind === 'unknown' && !input.name)) {
    for (const captured of capturedFunctions(handler)) {
      const inner = resolve(captured) === handler ? undefined : handlerTypes(captured, depth + 1);
      if (inner) return inner;
    }
    return undefined;
  }
  if (/^(Context|CallToolRequest)$/.test(nameOfType(input))) return undefined;
  return { handler, input, output: typeOf(syntax.results?.at(-2), scope) };
}

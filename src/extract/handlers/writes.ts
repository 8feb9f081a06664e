import type { Closure } from '../evaluate/values.js';
import type { CallSyntax, Entry, Expression } from '../languages/syntax.js';
import { Body, MAX_HELPERS } from './body.js';

/** Keys of a result under which the output itself stands. */
const ENVELOPE = /^(content|text|structuredContent|structured_content)$/i;
/** Library calls that only encode or wrap their first argument. */
const WRAPPER = /^(Marshal\w*|RawMessage|string|str|stringify|dumps|dict|NewToolResult\w*|TextContent|\w*ToolResult)$/;

/** A protocol's result or content block, and not an output that happens to have a field named `content`. */
function isResultEnvelope(entries: Entry[]): boolean {
  const keys = entries.map(({ key }) => (key?.kind === 'literal' ? String(key.value) : ''));
  const isMarked = entries.some(
    ({ value }, index) => /^(structured|type$)/i.test(keys[index]!) || value.kind === 'list',
  );
  return isMarked && keys.every((key) => ENVELOPE.test(key) || /^(type|isError|_meta)$/i.test(key));
}

export interface Output {
  writes: Set<string>;
  openOutput: boolean;
}

/** Follows what one function returns back to where it was built. */
class OutputTrace {
  readonly #followed = new Set<string>();

  constructor(
    private readonly body: Body,
    private readonly output: Output,
    /** Follows an argument in the function that called this one. */
    private readonly caller?: { depth: number; follow(position: number): void },
  ) {}

  run(): void {
    for (const value of this.body.returned) this.#follow(value);
  }

  #note(keys: string[]): void {
    for (const key of keys) this.output.writes.add(key);
  }

  #follow(value: Expression): void {
    switch (value.kind) {
      case 'record': {
        const declared = this.body.keysOfType(value.type);
        return declared.length > 0 ? this.#note(declared) : this.#entries(value.entries);
      }
      case 'list':
        return (value.isTuple ? value.items.slice(0, -1) : value.items).forEach((item) => this.#follow(item));
      case 'choice':
        return [value.then, value.otherwise].forEach((arm) => this.#follow(arm));
      case 'operator':
        return value.operands.slice(value.operator === '&&' ? 1 : 0).forEach((operand) => this.#follow(operand));
      case 'spread':
        return this.#follow(value.value);
      case 'name':
        return this.#variable(value.name);
      case 'call':
        return this.#call(value);
      case 'literal':
      case 'text':
      case 'zero':
        return;
      default:
        this.output.openOutput = true;
    }
  }

  #entries(entries: Entry[]): void {
    const isEnvelope = isResultEnvelope(entries);
    for (const { key, value } of entries) {
      const name = key?.kind === 'literal' ? String(key.value) : undefined;
      if (key && !name) this.output.openOutput = true;
      if (name && !isEnvelope) this.#note([name]);
      else if (!key || (name && ENVELOPE.test(name))) this.#follow(value);
    }
  }

  #variable(name: string): void {
    if (this.#followed.has(name)) return;
    this.#followed.add(name);
    for (const { target } of this.body.stores) {
      if (
        (target.kind !== 'member' && target.kind !== 'index') ||
        target.target.kind !== 'name' ||
        target.target.name !== name
      )
        continue;
      const key = target.kind === 'index' ? target.keys[0] : undefined;
      if (target.kind === 'member') this.#note([target.key]);
      else if (key?.kind === 'literal') this.#note([String(key.value)]);
      else this.output.openOutput = true;
    }
    const declared = this.body.keysOfVariable(name);
    if (declared.length > 0) return this.#note(declared);
    const values = this.body.valuesOf(name);
    const position = this.body.closure.syntax.parameters.findIndex(
      ({ target }) => target.kind === 'name' && target.name === name,
    );
    if (position >= 0 && this.caller) this.caller.follow(position);
    else if (values.length === 0) this.output.openOutput = true;
    for (const value of values) this.#follow(value);
  }

  #call({ callee, args, named }: CallSyntax): void {
    const target = this.body.lookUp(callee);
    const depth = (this.caller?.depth ?? 0) + 1;
    const follow = (position: number): void => args[position] && this.#follow(args[position]);
    if (target.kind === 'closure' && depth <= MAX_HELPERS)
      return new OutputTrace(new Body(target), this.output, { depth, follow }).run();
    if (target.kind === 'unknown' && /Error$/.test(target.name ?? '')) return;
    if (target.kind === 'class' || (target.kind === 'unknown' && WRAPPER.test(target.name ?? ''))) {
      this.#entries(named ?? []);
      return follow(0);
    }
    this.output.openOutput = true;
  }
}

/** The names of the output fields that a handler writes, and whether it also passes on what it did not build. */
export function fieldsWritten(handler: Closure): Output {
  const output: Output = { writes: new Set(), openOutput: false };
  new OutputTrace(new Body(handler), output).run();
  return output;
}

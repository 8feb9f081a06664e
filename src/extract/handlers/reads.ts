import type { Closure } from '../evaluate/values.js';
import type { CallSyntax, Expression, Pattern } from '../languages/syntax.js';
import { Body, MAX_HELPERS, namesIn } from './body.js';

/** Parameters that carry no input. */
const CONTEXT = /^_?(ctx|context|extra)$/;
/** Members of a request on the way to its input. */
const ENVELOPE = /^(params|arguments|args|input|request|data)$/i;
/** Calls that give the same input in another form. */
const DECODER = /parse|unmarshal|decode|loads|bind|getarguments|validate/i;

const nameOfCall = ({ callee }: CallSyntax): string => {
  const target = callee.kind === 'index' ? callee.target : callee;
  return target.kind === 'member' ? target.key : target.kind === 'name' ? target.name : '';
};

/** `request.params` holds the tool's name and its arguments, neither of which is a field. */
const isRequest = (expression: Expression): boolean =>
  expression.kind === 'member' &&
  expression.key === 'params' &&
  expression.target.kind === 'name' &&
  /^_?req/.test(expression.target.name);

const literalKeys = (expressions: Expression[]): string[] =>
  expressions.flatMap((key) =>
    key.kind === 'literal' && typeof key.value === 'string' && /^[\w-]+$/.test(key.value) ? key.value : [],
  );

/** Follows the input through one function, and notes each field that is taken from it. */
class InputTrace {
  readonly #holders = new Set<string>();

  constructor(
    private readonly body: Body,
    private readonly reads: Set<string>,
    private readonly depth: number,
  ) {}

  run(isGiven: (position: number) => boolean): void {
    for (const [position, { target, type }] of this.body.closure.syntax.parameters.entries()) {
      if (!isGiven(position) || (target.kind === 'name' && CONTEXT.test(target.name))) continue;
      this.#receive(target);
      // An untagged struct here is the framework's request, not the input.
      this.#note(this.body.keysOfType(type).filter((key) => !/^[A-Z]/.test(key)));
    }
    for (const node of this.body.nodes) {
      if ((node.kind === 'declare' || node.kind === 'assign') && this.#isInput(node.value))
        this.#receive(node.target, isRequest(node.value));
      else if (node.kind === 'member' && this.#isField(node)) this.#note([node.key]);
      else if (node.kind === 'index' && this.#isInput(node.target)) this.#note(literalKeys(node.keys));
      else if (node.kind === 'call') this.#call(node);
    }
  }

  #note(keys: string[]): void {
    for (const key of keys) this.reads.add(key);
  }

  #isInput(expression: Expression): boolean {
    if (expression.kind === 'name') return this.#holders.has(expression.name);
    if (expression.kind === 'member') return ENVELOPE.test(expression.key) && this.#isInput(expression.target);
    if (expression.kind === 'operator')
      return /^(\?\?|\|\|)$/.test(expression.operator) && this.#isInput(expression.operands[0]!);
    return expression.kind === 'call' && DECODER.test(nameOfCall(expression)) && this.#takesInput(expression);
  }

  #isField(access: Extract<Expression, { kind: 'member' }>): boolean {
    const isOfRequest = isRequest(access) || isRequest(access.target);
    return this.#isInput(access.target) && !isOfRequest && !this.body.closure.scope.semantics.keysOfType;
  }

  #takesInput({ callee, args }: CallSyntax): boolean {
    return [...args, ...(callee.kind === 'member' ? [callee.target] : [])].some((part) => this.#isInput(part));
  }

  #receive(target: Pattern, isOfRequest = false): void {
    if (target.kind === 'fallback') return this.#receive(target.target);
    if (target.kind === 'fields') {
      if (!isOfRequest) this.#note(target.fields.map(([key]) => key));
      for (const [key, inner] of target.fields) if (ENVELOPE.test(key)) this.#receive(inner);
      return target.rest && this.#receive(target.rest);
    }
    for (const name of namesIn(target).slice(0, 1)) {
      this.#holders.add(name);
      this.#note(this.body.keysOfVariable(name));
    }
  }

  /** `request.GetString("id")` names a field, and a helper that is given the input may read more. */
  #call(call: CallSyntax): void {
    if (!this.#takesInput(call)) return;
    this.#note(literalKeys(call.args).slice(0, 1));
    const helper = this.depth < MAX_HELPERS ? this.body.lookUp(call.callee) : undefined;
    if (helper?.kind !== 'closure') return;
    const isGiven = (position: number): boolean =>
      call.args[position] !== undefined && this.#isInput(call.args[position]);
    new InputTrace(new Body(helper), this.reads, this.depth + 1).run(isGiven);
  }
}

/** The names of the input fields that a handler reads. */
export function fieldsRead(handler: Closure): Set<string> {
  const reads = new Set<string>();
  new InputTrace(new Body(handler), reads, 0).run(() => true);
  return reads;
}

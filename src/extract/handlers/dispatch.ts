// A low-level server has one function for every `tools/call`. A tool's handler is its own arm of that function.
import { resolve, textOf } from '../evaluate/options.js';
import type { Closure, Value } from '../evaluate/values.js';
import type { Expression, Statement } from '../languages/syntax.js';
import { Body, MAX_HELPERS } from './body.js';

/** Takes the arms of all other tools out of a function. */
class Pruning {
  hasOwnArm = false;

  constructor(
    private readonly body: Body,
    private readonly tool: string,
    private readonly isTool: (name: string) => boolean,
  ) {}

  prune(statements: Statement[]): Statement[] {
    const kept: Statement[] = [];
    for (const statement of statements) {
      kept.push(...this.#pruneOne(statement));
      // What follows an arm that returns is for other tools.
      if (returns(kept.at(-1))) break;
    }
    return kept;
  }

  #pruneOne(statement: Statement): Statement[] {
    if (statement.kind === 'block' || statement.kind === 'try')
      return [{ ...statement, body: this.prune(statement.body) }];
    if (statement.kind !== 'if') return [statement];
    const tools = this.#textsIn(statement.test).filter(this.isTool);
    if (tools.includes(this.tool)) {
      this.hasOwnArm = true;
      return tools.length > 1 ? this.prune(statement.then) : statement.then;
    }
    const otherwise = this.prune(statement.otherwise);
    return tools.length > 0 ? otherwise : [{ ...statement, then: this.prune(statement.then), otherwise }];
  }

  /** The texts that a test compares something with. */
  #textsIn(test: Expression): string[] {
    if (test.kind !== 'operator') return [];
    if (test.operator === '||') return test.operands.flatMap((operand) => this.#textsIn(operand));
    if (test.operator !== '==' && test.operator !== 'in') return [];
    const operands = test.operands.flatMap((operand) => (operand.kind === 'list' ? operand.items : operand));
    return operands.flatMap((operand) => textOf(this.body.lookUp(operand)) ?? []);
  }
}

function returns(statement: Statement | undefined): boolean {
  if (statement?.kind === 'block') return returns(statement.body.at(-1));
  return statement?.kind === 'exit' && statement.exit === 'return';
}

/** The dispatcher as it runs for one tool, if it or a function that it calls has an arm for that tool. */
export function armOf(dispatchers: Value[], tool: string, isTool: (name: string) => boolean): Closure | undefined {
  const seen = new Set<object>();
  let candidates = dispatchers.map(resolve);
  for (let depth = 0; depth < MAX_HELPERS; depth += 1) {
    const bodies: Body[] = [];
    for (const closure of candidates) {
      if (closure.kind !== 'closure' || seen.has(closure.syntax)) continue;
      seen.add(closure.syntax);
      const body = new Body(closure);
      const pruning = new Pruning(body, tool, isTool);
      const statements = pruning.prune(closure.syntax.body());
      if (pruning.hasOwnArm) return { ...closure, syntax: { ...closure.syntax, body: () => statements } };
      bodies.push(body);
    }
    candidates = bodies.flatMap((body) =>
      body.nodes.flatMap((node) => (node.kind === 'call' ? [body.lookUp(node.callee)] : [])),
    );
  }
  return undefined;
}

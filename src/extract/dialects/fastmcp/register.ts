// `@mcp.tool`, `@mcp.tool(name=…)`, `app.tool()(fn)`, `add_tool(fn)`, and the methods of an `MCPMixin`.
import { lineageOf } from '../../evaluate/classes.js';
import type { Call } from '../../evaluate/machine.js';
import { member } from '../../evaluate/members.js';
import { concatenate } from '../../evaluate/operators.js';
import { optionsOf, resolve, textOf, truthOf } from '../../evaluate/options.js';
import {
  constant,
  isNothing,
  rootOf,
  type Known,
  type Struct,
  type Unknown,
  type Value,
} from '../../evaluate/values.js';
import { textAt } from '../../languages/syntax.js';
import type { Sightings } from '../../sightings.js';
import { definitionOf } from '../fields.js';
import { define, MARK, markOf } from './define.js';
import { argument, isName, option, serverOf } from './layers.js';
import { ownSwitch } from './visibility.js';

/** Stands for the first argument of `tool(…)` when that is not known; it can only be the name. */
const RUN_TIME_NAME: Unknown = { kind: 'unknown', sketch: '…' };

/** The official SDK keeps the first tool of a name. FastMCP keeps the last, unless it is told to ignore it. */
function keepsFirst(server: Known | undefined): boolean {
  const bases = server?.kind === 'struct' && server.type?.kind === 'class' ? lineageOf(server.type) : [server];
  const maker = bases.find((base) => base?.kind === 'unknown');
  if (!maker) return false;
  const root = rootOf(maker);
  const duplicates = option([maker], 'on_duplicate') ?? option([maker], 'on_duplicate_tools');
  return (root.kind === 'unknown' && /^mcp(\.|$)/.test(root.module ?? '')) || textOf(duplicates) === 'ignore';
}

/** What the call is given as the tool, unless it only makes a decorator. */
function subjectOf(call: Call, callee: Unknown): Value | undefined {
  const given = call.args[0] ?? option([call], 'fn') ?? option([call], 'tool');
  const mayMakeDecorator = /^(mcp_)?tool$/.test(call.name) && !callee.args && !call.isForEffect;
  return given && (!mayMakeDecorator || optionsOf(given).some(({ kind }) => kind === 'closure')) ? given : undefined;
}

const factoryOf = ({ args, named }: Unknown): Unknown => ({
  kind: 'unknown',
  named,
  args: args?.filter((value) => !isNothing(resolve(value))).map((value) => (isName(value) ? value : RUN_TIME_NAME)),
});

/** Keeps on a function what its decorator says of it, for the call that adds it to a server. */
export function mark(call: Call, callee: Unknown): Value | undefined {
  const given = subjectOf(call, callee);
  const handler = resolve(given);
  if (handler.kind === 'closure') handler.attributes.fields.set(MARK, { value: factoryOf(callee) });
  return given;
}

/** Whether code goes through all that an object has, and chooses by a test that cannot be decided. Most are no tools. */
function isUnsureFind({ scope: { machine } }: Call): boolean {
  const [{ guard, frame }, running] = [machine.conditions, machine.stack.at(-1)?.syntax.at];
  const isInTurn = guard?.frame === frame && guard.since >= frame.turnBorn;
  return isInTurn && running !== undefined && /\b(dir|getmembers)\(/.test(textAt(running));
}

export function register(
  call: Call,
  callee: Unknown,
  sightings: Sightings,
  server = serverOf(callee),
): Value | undefined {
  const given = subjectOf(call, callee);
  if (!given) return undefined;
  if (isUnsureFind(call)) {
    sightings.addOpaque(call.at);
    return given;
  }
  const [subject, layers] = [resolve(given), [call, factoryOf(callee)]];
  const definition =
    subject.kind === 'struct' ? definitionOf(subject, call.scope, call.at) : define(given, layers, call.at);
  sightings.add('registered', { ...definition, server, isFinal: keepsFirst(server) }, call.at);
  const enabled = option(layers, 'enabled');
  if (enabled && truthOf(enabled) !== true) sightings.addEdit(ownSwitch(given, truthOf(enabled)));
  return given;
}

/** `kiln.register_all(mcp, prefix="east")` adds each method that `@mcp_tool` marks. */
export function registerMethods(instance: Struct, call: Call, sightings: Sightings): void {
  const [server, prefix] = [resolve(argument(call, 0, 'mcp_server')), argument(call, 1, 'prefix')];
  const separator = option([call], 'tool_separator') ?? argument(call, 2, 'separator') ?? constant('_');
  const classes = instance.type?.kind === 'class' ? lineageOf(instance.type) : [];
  for (const key of new Set(
    classes.flatMap((type) => (type.kind === 'class' ? [...type.statics.fields.keys()] : [])),
  )) {
    const isMarked = classes.some(
      (type) => type.kind === 'class' && markOf(resolve(type.statics.fields.get(key)?.value)),
    );
    const method = isMarked ? resolve(member(instance, key, call.scope)) : undefined;
    const marked = method && markOf(method);
    if (method?.kind !== 'closure' || !marked) continue;
    const isEnabled = truthOf(option([marked], 'enabled') ?? constant(true));
    const definition = define(method, [], method.syntax.at);
    const name = prefix && textOf(prefix) !== '' ? concatenate([prefix, separator, definition.name]) : definition.name;
    if (isEnabled !== false) sightings.add('registered', { ...definition, name, server }, call.at, isEnabled === true);
  }
}

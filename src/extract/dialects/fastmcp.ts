// `@mcp.tool`, `@mcp.tool(name=…)`, `app.tool()(fn)` and `add_tool(fn)`: the function's signature is the schema.
import type { Call } from '../evaluate/machine.js';
import { either, itemsOf, optionsOf, resolve, textOf } from '../evaluate/options.js';
import {
  constant,
  isNothing,
  RELAYED_NAME,
  rootOf,
  UNKNOWN,
  type Closure,
  type Known,
  type Unknown,
  type Value,
} from '../evaluate/values.js';
import { mergeAlternatives, readSchema } from '../schemas/index.js';
import { resultSchema, signatureSchema } from '../schemas/python.js';
import { unknownSchema, type Reading } from '../schemas/reading.js';
import type { Sightings } from '../sightings.js';
import type { Definition, Dialect, SchemaReader } from './dialect.js';
import { definitionOf } from './fields.js';

/** Agent frameworks whose `tool` decorators serve nothing over MCP. */
const OTHER_FRAMEWORK = /^(pydantic_ai|lang(chain|graph)|agents|crewai|smolagents|strands|agno)/;

/** Stands for the first argument of `tool(…)` when that is not known; it can only be the name. */
const RUN_TIME_NAME: Unknown = { kind: 'unknown', sketch: '…' };

/** The calls that say something about a tool, outermost first: `add_tool(Tool.from_function(fn, name=…))` has two. */
type Layers = Pick<Unknown, 'args' | 'named'>[];

function option(layers: Layers, key: string): Value | undefined {
  return layers.map(({ named }) => named?.fields.get(key)?.value).find((value) => value && !isNothing(resolve(value)));
}

const nameOfFunction = (handler: Known): Value =>
  handler.kind === 'closure'
    ? (handler.attributes.fields.get('__name__')?.value ?? constant(handler.syntax.name, handler.syntax.at))
    : RELAYED_NAME;

function serverOf(method: Known): Known | undefined {
  const owner = method.kind === 'unknown' ? method.of : undefined;
  return owner?.kind === 'unknown' && owner.name === 'super' ? owner.of : owner;
}

function define(handler: Value, layers: Layers, { callee, at }: Call): Definition {
  const functions = optionsOf(handler).filter((known) => !isNothing(known));
  const first = functions.find((known) => known.kind === 'closure');
  const fromEach =
    (read: (closure: Closure, reading: Reading) => ReturnType<SchemaReader>): SchemaReader =>
    (reading) =>
      mergeAlternatives(
        functions.map((known) => (known.kind === 'closure' ? read(known, reading) : unknownSchema())),
        reading,
      );
  const positionalName = layers.flatMap(({ args = [] }) => args).find((value) => value !== handler && isName(value));
  const [excluded, output] = [option(layers, 'exclude_args'), option(layers, 'output_schema')];
  return {
    kind: 'tool',
    name: option(layers, 'name') ?? positionalName ?? either(functions.map(nameOfFunction)),
    at,
    description:
      option(layers, 'description') ?? first?.attributes.fields.get('__doc__')?.value ?? constant(first?.syntax.doc),
    input: fromEach((closure, reading) =>
      signatureSchema(closure, reading, excluded ? itemsOf(excluded).map(textOf) : []),
    ),
    output: output ? (reading) => readSchema(output, reading) : fromEach(resultSchema),
    annotations: option(layers, 'annotations'),
    handler,
    server: serverOf(callee),
  };
}

function isName(value: Value): boolean {
  const known = resolve(value);
  return known.kind === 'unknown' ? Boolean(known.sketch) : textOf(known) !== undefined;
}

function isServerMethod({ of: owner }: Unknown): boolean {
  const root = owner?.kind === 'unknown' ? rootOf(owner) : owner;
  return root !== undefined && !(root.kind === 'unknown' && OTHER_FRAMEWORK.test(root.module ?? ''));
}

/** `main.mount(jira, prefix="jira")` puts a prefix on the names of all of that server's tools. */
function mount({ callee, args, named }: Call, sightings: Sightings): void {
  const prefix = textOf(option([{ named }], 'namespace') ?? option([{ named }], 'prefix') ?? args.find(isName));
  const server = option([{ named }], 'server') ?? args.find((value) => !isName(value));
  if (!prefix || prefix.includes('/') || !server || callee.kind !== 'unknown') return;
  sightings.mounts.set(resolve(server), { prefix: `${prefix}_`, parent: callee.of });
}

function register(call: Call, callee: Unknown, sightings: Sightings): Value | undefined {
  const given = call.args[0] ?? option([call], 'fn') ?? option([call], 'tool');
  const subject = resolve(given);
  const isDecoratorFactory =
    call.name === 'tool' && !callee.args && !(given && optionsOf(given).some(({ kind }) => kind === 'closure'));
  if (!given || isDecoratorFactory) return undefined;
  if (subject.kind === 'struct') {
    sightings.add('registered', definitionOf(subject, call.scope, call.at), call.at);
    return given;
  }
  const wrapped = subject.kind === 'unknown' && subject.name === 'from_function' ? subject : undefined;
  const handler = wrapped ? (wrapped.args?.[0] ?? option([wrapped], 'fn') ?? UNKNOWN) : given;
  const factory = { named: callee.named, args: callee.args?.map((value) => (isName(value) ? value : RUN_TIME_NAME)) };
  sightings.add('registered', define(handler, [call, factory, ...(wrapped ? [wrapped] : [])], call), call.at);
  return given;
}

/** `FastMCP("kiln", tools=[fire])`. */
function registerGiven(call: Call, callee: Unknown, sightings: Sightings): void {
  const tools = option([call], 'tools');
  for (const tool of tools ? itemsOf(tools) : []) {
    register({ ...call, args: [tool], named: undefined }, callee, sightings);
  }
}

export const fastMcp: Dialect = {
  languages: ['python'],
  cue: /\.tool\b\s*(\(|$)|^\s*@tool\b|\badd_tool\(|\bFastMCP\([^)]{0,200}\btools=|\bFastMCP\.from_(openapi|fastapi)\(|(mcp|server|app|main)\w{0,30}\.(mount|import_server)\(/m,

  called(call, sightings) {
    const { callee, name } = call;
    if (callee.kind !== 'unknown') return undefined;
    if (name === 'FastMCP') registerGiven(call, callee, sightings);
    if (/^from_(openapi|fastapi)$/.test(name) && callee.of?.kind === 'unknown' && callee.of.name === 'FastMCP')
      sightings.generators.push(call.at);
    if (name === 'mount' || name === 'import_server') mount(call, sightings);
    return (name === 'tool' || name === 'add_tool') && isServerMethod(callee)
      ? register(call, callee, sightings)
      : undefined;
  },
};

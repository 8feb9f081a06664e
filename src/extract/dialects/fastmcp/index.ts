// FastMCP, and the class of that name in the official Python SDK.
import type { Call } from '../../evaluate/machine.js';
import { itemsOf, resolve } from '../../evaluate/options.js';
import {
  constant,
  nameOfType,
  rootOf,
  struct,
  UNKNOWN,
  type Known,
  type Unknown,
  type Value,
} from '../../evaluate/values.js';
import type { Sightings } from '../../sightings.js';
import type { Dialect } from '../dialect.js';
import { Composer } from './composition.js';
import { argument, isName, option, serverOf, usualText } from './layers.js';
import { mark, register, registerMethods } from './register.js';
import { ownSwitch, visibility } from './visibility.js';

/** Agent frameworks whose `tool` decorators serve nothing over MCP. */
const OTHER_FRAMEWORK = /^(pydantic_ai|lang(chain|graph)|agents|crewai|smolagents|strands|agno)/;

function isServerMethod({ of: owner }: Unknown): boolean {
  const root = owner?.kind === 'unknown' ? rootOf(owner) : owner;
  return root !== undefined && !(root.kind === 'unknown' && OTHER_FRAMEWORK.test(root.module ?? ''));
}

/** A project may carry its own copy of the framework, whose workings say less than the call does. */
const isOfOwnFramework = ({ callee, name }: Call): boolean =>
  name === 'tool' && callee.kind === 'closure' && /^(FastMCP|MCPServer)$/i.test(nameOfType(callee.owner));

/** `FastMCP("kiln", tools=[fire], transforms=[…])`. The result is made here, since its tools must know their server. */
function construct(call: Call, callee: Unknown, sightings: Sightings): Value {
  const server: Unknown = { ...callee, args: call.args, named: call.named };
  const composer = new Composer(server, call.at, sightings);
  const listed = (key: string): Value[] => itemsOf(option([call], key) ?? constant(null));
  for (const tool of listed('tools')) register({ ...call, args: [tool], named: undefined }, callee, sightings, server);
  for (const provider of listed('providers')) composer.mount(provider);
  for (const transform of listed('transforms')) composer.transform(transform);
  const [configs, included, excluded] = ['tool_transformations', 'include_tags', 'exclude_tags'].map((key) =>
    option([call], key),
  );
  if (configs) composer.reconfigure(configs);
  if (included)
    sightings.addEdit(
      visibility(server, true, [
        {
          named: struct([
            ['tags', included],
            ['only', constant(true)],
          ]),
        },
      ]),
    );
  if (excluded) sightings.addEdit(visibility(server, false, [{ named: struct([['tags', excluded]]) }]));
  return server;
}

function compose(call: Call, server: Known, sightings: Sightings): void {
  const composer = new Composer(server, call.at, sightings);
  const [first = UNKNOWN, second = UNKNOWN] = call.args;
  switch (call.name) {
    case 'mount':
    case 'import_server':
    case 'add_provider': {
      // The prefix came first in early versions.
      const [child, prefix] = isName(first)
        ? [call.args[1], first]
        : [call.args[0], argument({ args: call.args }, 1, '')];
      const namespace = option([call], 'namespace') ?? option([call], 'prefix') ?? prefix;
      return composer.mount(option([call], 'server') ?? child ?? UNKNOWN, namespace, option([call], 'tool_names'));
    }
    case 'add_transform':
      return composer.transform(first);
    case 'add_tool_transformation':
      return composer.reconfigure(struct([[usualText(first) ?? '', second]]));
    default: {
      const isOn = call.name === 'enable';
      sightings.addEdit(server.kind === 'closure' ? ownSwitch(server, isOn) : visibility(server, isOn, [call]));
    }
  }
}

const CUES = [
  /\.tool\b\s*(\(|$)|^\s*@(mcp_)?tool\b|\badd_tool\(|\.register_(all|tools)\(/,
  /\b(FastMCP|MCPServer)\([^)]{0,200}\b(tools|providers|transforms)=|\bFastMCP\.from_(openapi|fastapi)\(/,
  /(mcp|server|app|main)\w{0,30}\.(mount|import_server|add_provider|add_transform|add_tool_transformation)\(/,
  /\.(en|dis)able\(\s*(names|keys|tags|components)=/,
];

export const fastMcp: Dialect = {
  languages: ['python'],
  cue: new RegExp(CUES.map(({ source }) => source).join('|'), 'm'),

  called(call, sightings) {
    const { callee, name } = call;
    if (isOfOwnFramework(call)) return register(call, { kind: 'unknown', name }, sightings, resolve(call.receiver));
    if (callee.kind !== 'unknown') return undefined;
    const server = serverOf(callee);
    if (/^(FastMCP|MCPServer)$/.test(name) && !callee.args) return construct(call, callee, sightings);
    if (name === 'mcp_tool') return mark(call, callee);
    if (name === 'tool' && server?.kind === 'unknown' && server.module?.startsWith('fastmcp')) mark(call, callee);
    if ((name === 'tool' || name === 'add_tool') && isServerMethod(callee)) return register(call, callee, sightings);
    if (/^from_(openapi|fastapi)$/.test(name) && nameOfType(server) === 'FastMCP')
      sightings.unfollowed.push({ at: call.at, reason: 'tools are generated here from the routes of an API' });
    if (/^register_(all|tools)$/.test(name) && server?.kind === 'struct') registerMethods(server, call, sightings);
    if (server && /^(mount|import_server|add_(provider|transform|tool_transformation)|(en|dis)able)$/.test(name))
      compose(call, resolve(server), sightings);
    return undefined;
  },
};

// What FastMCP puts between a server's tools and its clients: mounts, providers and transforms.
import { own } from '../../../base/json.js';
import { fieldsIn, optionsOf, resolve, textOf, truthOf } from '../../evaluate/options.js';
import { constant, nameOfType, UNKNOWN, type Known, type Unknown, type Value } from '../../evaluate/values.js';
import { textAt, type Place } from '../../languages/syntax.js';
import type { Served } from '../../serving.js';
import type { Sightings } from '../../sightings.js';
import { withArguments } from './arguments.js';
import { argument, option, usualText, type Layers } from './layers.js';
import { visibility } from './visibility.js';

const SEARCH_TOOLS = { search_tool_name: 'search_tools', call_tool_name: 'call_tool' };

/** The tools that a transform adds, each under the argument that would rename it. */
const ADDED_TOOLS: Record<string, Record<string, string>> = {
  PromptsAsTools: { list: 'list_prompts', get: 'get_prompt' },
  ResourcesAsTools: { list: 'list_resources', read: 'read_resource' },
  RegexSearchTransform: SEARCH_TOOLS,
  BM25SearchTransform: SEARCH_TOOLS,
};

const REMOTE = /^(as_proxy|create_proxy|FastMCPProxy|ProxyProvider|OpenAPIProvider)$/;

/** Most of a project's own transforms only reword descriptions. */
function mayChangeTools(transform: Known): boolean {
  const type = transform.kind === 'struct' ? transform.type : undefined;
  if (type?.kind !== 'class') return nameOfType(transform) !== 'VersionFilter';
  return /["']name["']\s*:|\bname=|\bparameters\b|\bin tools if\b/.test(textAt(type.syntax.at));
}

/** A `ToolTransformConfig(…)`, as a change to the tool that it is for. */
function reconfigured(tool: Served, config: Value): Served {
  const known = resolve(config);
  const layers: Layers = known.kind === 'unknown' ? [known] : known.kind === 'struct' ? [{ named: known }] : [];
  const [{ definition }, enabled] = [tool, option(layers, 'enabled')];
  return {
    ...tool,
    name: usualText(option(layers, 'name')) ?? tool.name,
    isOff: enabled ? truthOf(enabled) === false : tool.isOff,
    definition: {
      ...definition,
      description: option(layers, 'description') ?? definition.description,
      tags: option(layers, 'tags') ?? definition.tags,
      input: withArguments(definition.input, option(layers, 'arguments')),
    },
  };
}

/** Adds to one server what a call at one place gives it. */
export class Composer {
  constructor(
    private readonly server: Known,
    private readonly at: Place,
    private readonly sightings: Sightings,
  ) {}

  /** Names are changed first, and then given the prefix. */
  mount(given: Value, namespace?: Value, names?: Value): void {
    const [prefix, renames] = [usualText(namespace), fieldsIn(names ?? constant(null)).fields];
    // A web framework mounts an app at a path.
    if (prefix?.includes('/')) return;
    for (const option of optionsOf(given)) {
      const child = option.kind === 'unknown' && option.name === 'FastMCPProvider' ? resolve(option.args?.[0]) : option;
      // A proxy that a setting turns on is one more way to start, and mostly leads to a copy of this same server.
      if (REMOTE.test(nameOfType(child)) && !this.sightings.isUnderCondition)
        this.#giveUp('the tools of another server or API are offered here');
      if (namespace && prefix === undefined && nameOfType(child) === 'FastMCP')
        this.#giveUp('the prefix is built at run time');
      const rename = (name: string): string =>
        (prefix ? `${prefix}_` : '') + (textOf(renames.get(name)?.value) ?? name);
      if (child !== UNKNOWN) this.sightings.addMount({ parent: this.server, child, rename });
    }
  }

  /** `configs` maps the names of tools to a `ToolTransformConfig(…)` each. */
  reconfigure(configs: Value): void {
    const { fields } = fieldsIn(configs);
    const change = (tool: Served): Served =>
      fields.has(tool.name) ? reconfigured(tool, fields.get(tool.name)!.value) : tool;
    this.sightings.addEdit({ server: this.server, change });
  }

  transform(given: Value): void {
    const { server, at, sightings } = this;
    const transform = resolve(given);
    const call: Unknown = transform.kind === 'unknown' ? transform : UNKNOWN;
    const [added, prefix] = [own(ADDED_TOOLS, call.name ?? ''), usualText(argument(call, 0, 'prefix'))];
    const isOn = truthOf(argument(call, 0, 'enabled') ?? UNKNOWN);
    if (added) {
      for (const [key, name] of Object.entries(added))
        sightings.add('registered', { kind: 'tool', name: option([call], key) ?? constant(name), at, server }, at);
    } else if (call.name === 'Namespace' && prefix !== undefined) {
      sightings.addEdit({ server, change: (tool) => ({ ...tool, name: `${prefix}_${tool.name}` }) });
    } else if (call.name === 'ToolTransform') this.reconfigure(argument(call, 0, 'transforms') ?? UNKNOWN);
    else if (call.name === 'Visibility' && isOn !== undefined) sightings.addEdit(visibility(server, isOn, [call]));
    else if (mayChangeTools(transform) && !sightings.isUnderCondition)
      this.#giveUp('this transform may change the tools, and is not followed');
  }

  #giveUp(reason: string): void {
    this.sightings.unfollowed.push({ at: this.at, reason });
  }
}

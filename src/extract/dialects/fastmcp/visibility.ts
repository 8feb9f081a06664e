// `mcp.disable(tags={"admin"})` and its kin. Of the rules that match a tool, the last decides.
import { isCertain, itemsOf, resolve, textOf, truthOf } from '../../evaluate/options.js';
import type { Known, Value } from '../../evaluate/values.js';
import type { Edit, Served } from '../../serving.js';
import { option, type Layers } from './layers.js';

/** A handler may turn tools on for one session. */
const ENABLES = /\.enable_components\(|\.enable\(\)/;

/** Whether a set has any of these texts; undefined if it has them only on some condition. A setting is empty. */
function hasAny(set: Value, wanted: (text: string) => boolean): boolean | undefined {
  const found = itemsOf(set).filter((item) => wanted(textOf(item) ?? ''));
  return found.length > 0 && (found.some((item) => isCertain([item])) || undefined);
}

function matches(rule: Layers, { name, definition }: Served): boolean | undefined {
  const tags = definition.tags ? itemsOf(definition.tags).map(textOf) : [];
  const tests: Record<string, (text: string) => boolean> = {
    names: (text) => text === name,
    keys: (text) => text.split('@')[0] === `tool:${name}`,
    tags: (text) => tags.includes(text),
    components: (text) => text === 'tool',
  };
  const results = Object.entries(tests).flatMap(([key, test]) => {
    const set = option(rule, key);
    return set ? [hasAny(set, test)] : [];
  });
  if (option(rule, 'version')) results.push(undefined);
  if (results.length === 0 || results.includes(false)) return false;
  return results.includes(undefined) ? undefined : true;
}

function switched(tool: Served, isOn: boolean | undefined): Served {
  if (isOn === undefined) return { ...tool, isOff: false, isGuardedDirectly: true };
  return isOn === !tool.isOff ? tool : { ...tool, isOff: !isOn };
}

/** Whether a rule says in full what it chooses. One that a setting fills in may choose anything. */
const isStated = (rule: Layers): boolean =>
  ['names', 'keys', 'tags'].every((key) => {
    const set = option(rule, key);
    return !set || itemsOf(set).every((item) => textOf(item) !== undefined);
  });

export function visibility(server: Known | undefined, isOn: boolean, rule: Layers): Edit {
  const only = option(rule, 'only');
  const isExclusive = only !== undefined && truthOf(only) === true && isStated(rule);
  return {
    server,
    undoneBy: !isOn || isExclusive ? ENABLES : undefined,
    change(tool) {
      const isMatch = matches(rule, tool);
      if (isMatch === false) return isExclusive ? switched(tool, false) : tool;
      if (isMatch) return switched(tool, isOn);
      return isOn === !tool.isOff && !isExclusive ? tool : switched(tool, undefined);
    },
  };
}

/** In FastMCP 2, a tool has a switch of its own. */
export function ownSwitch(handler: Value, isOn: boolean | undefined): Edit {
  const own = resolve(handler);
  const isIt = (other: Known): boolean =>
    other.kind === 'closure' && own.kind === 'closure' && other.syntax === own.syntax;
  return {
    undoneBy: isOn ? undefined : ENABLES,
    change: (tool) => (isIt(resolve(tool.definition.handler)) ? switched(tool, isOn) : tool),
  };
}

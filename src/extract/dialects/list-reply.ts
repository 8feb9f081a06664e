// A server with no SDK answers `tools/list` itself: `case "tools/list": return { tools: [...] }`.
import { itemsOf, optionsOf } from '../evaluate/options.js';
import { MORE, type Value } from '../evaluate/values.js';
import type { Place } from '../languages/syntax.js';
import type { Dialect } from './dialect.js';
import { definitionOf, partsOf } from './fields.js';

/** A client names the method too, but does not compare with it. */
const ARM = /(\bcase|==)\s*['"`]tools\/list['"`]/;

/** How far below the test of the method its reply may stand. */
const MAX_ARM_LENGTH = 600;

function isInArm({ source, start }: Place): boolean {
  const arms = source.text.slice(Math.max(0, start - MAX_ARM_LENGTH), start).split(ARM);
  return arms.length > 1 && !/['"`]\w+\/\w+['"`]/.test(arms.at(-1)!);
}

const isTool = (item: Value): boolean =>
  optionsOf(item).some((option) => option.kind === 'struct' && partsOf(option)('mcpInput'));

export const listReply: Dialect = {
  languages: ['go', 'python', 'typescript'],
  cue: ARM,

  created({ fields, at }, scope, sightings) {
    const tools = (fields.get('tools') ?? fields.get('Tools'))?.value;
    if (!tools || !at || !isInArm(at)) return;
    const items = itemsOf(tools);
    if (!items.some((item) => item !== MORE && isTool(item))) return;
    // The choice of the arm is no condition on the tools.
    scope.machine.detached(() => sightings.registerEach(items, at, (tool) => definitionOf(tool, scope, at)));
  },
};

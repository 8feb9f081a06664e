import type { Outline } from '../outline/outline.js';
import type { Spot } from '../page.js';
import type { Mention } from './mentions.js';

const DEFINES = /\b(?:def|function) $/;
const IS_REGISTERED = /@\w+\.tool\b.*\n.*$/;
/** A stub only shows a signature. A method, or a function that does something, is a program's own. */
const HAS_CODE = /^\(\s*self\b|\n[ \t]+(?:[\w, ]+= )?(?:return|await) /;

function definesOwnFunction({ block, passage }: Spot, { start, end, resolution }: Mention, outline: Outline): boolean {
  if (passage.text[end] !== '(' || !DEFINES.test(passage.before(start, 12))) return false;
  const isToolItself =
    IS_REGISTERED.test(passage.before(start, 200)) ||
    (resolution !== undefined && outline.scopeOf(block)?.subject === resolution.subject);
  return !isToolItself && HAS_CODE.test(passage.after(end, 1000).split(/\b(?:def|function) /, 1)[0]!);
}

/** A page's example may define a function that is named like a tool. In that page's code, the name is then its own. */
export function dropOwnFunctions(spots: readonly Spot[], outline: Outline): void {
  const inCode = spots.filter(({ block }) => block.type === 'code');
  const defined = inCode.flatMap((spot) =>
    spot.mentions.filter((mention) => definesOwnFunction(spot, mention, outline)),
  );
  if (defined.length === 0) return;
  const names = new Set(defined.map(({ text }) => text));
  for (const spot of inCode) {
    // In quotes it is the tool after all, which the function calls.
    spot.mentions = spot.mentions.filter(
      ({ text, end }) => !names.has(text) || /["']/.test(spot.passage.after(end, 1)),
    );
  }
}

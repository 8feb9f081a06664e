// The value that code takes where a variable is not set.
import { textOf } from '../../evaluate/options.js';
import type { Expression, Statement } from '../../languages/syntax.js';
import { defaultOf } from '../found.js';
import { enclosingFunction, isCall, lastName, literalText, outwardFrom, type Site } from '../sites.js';
import type { View } from '../view.js';

const CONVERSION = /^(parseInt|parseFloat|Number|int|float|str|String)$/;
const FALLBACK_PARAMETER = /^(def(ault)?|fallback)(_?val(ue)?)?$/i;

/** `read || other || 80`, also round a conversion, and `read ? Number(read) : 80`. */
function afterOperator(site: Site): Expression | undefined {
  let fallback: Expression | undefined;
  for (const { node, parent } of outwardFrom(site)) {
    const outer = parent?.node;
    if (outer?.kind === 'choice' && outer.test === site.node && outer.then.kind !== 'literal') return outer.otherwise;
    if (outer?.kind === 'operator' && /^(\|\||\?\?)$/.test(outer.operator)) {
      // What a function finds comes before the last resort, and so there is no one default.
      if (fallback && fallback.kind !== 'member' && fallback.kind !== 'index') return fallback;
      if (outer.operands[0] === node) fallback = outer.operands[1];
    } else if (!isCall(parent) || !CONVERSION.test(lastName(parent.node.callee))) break;
  }
  return fallback;
}

/** Go's `port := os.Getenv("PORT")`, and then `if port == "" { port = "80" }`. */
function afterTest(site: Site): Expression | undefined {
  const store = site.parent?.node;
  if (store?.kind !== 'declare') return undefined;
  const name = lastName(store.target.kind === 'results' ? store.target.items[0] : store.target);
  const block = site.parent?.parent?.node;
  const body = block?.kind === 'block' ? block.body.flatMap(flattened) : [];
  const next = body.includes(store) ? body[body.indexOf(store) + 1] : undefined;
  if (next?.kind !== 'if' || next.test.kind !== 'operator' || next.test.operator !== '==') return undefined;
  const [tested, empty] = next.test.operands;
  const [only] = next.then.flatMap(flattened);
  if (lastName(tested) !== name || literalText(empty) !== '' || only?.kind !== 'evaluate') return undefined;
  return only.value.kind === 'assign' ? only.value.value : undefined;
}

const flattened = (statement: Statement): Statement[] =>
  statement.kind === 'block' ? statement.body.flatMap(flattened) : [statement];

/** `stated` is the default that the read itself takes, as in `os.getenv("PORT", "80")`. An empty one is kept, to be held against other reads. */
export function fallbackAt(view: View, stated?: Expression): string | undefined {
  const { site, origin } = view;
  const ofHelper = enclosingFunction(site)?.parameters.find(({ target }) => FALLBACK_PARAMETER.test(lastName(target)));
  const inHelper = origin !== site && ofHelper?.target.kind === 'name' ? ofHelper.target : undefined;
  const own = view.value(inHelper ?? stated ?? afterOperator(site) ?? afterTest(site));
  return (
    defaultOf(own) ??
    (origin === site ? undefined : defaultOf(view.value(afterOperator(origin), origin))) ??
    textOf(own)
  );
}

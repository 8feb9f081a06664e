import { copy, decode, onText, same, toList, unary, type Builtin } from '../../evaluate/library/functions.js';
import { filter, join } from '../../evaluate/library/lists.js';
import { keysOf, merge, valuesOf } from '../../evaluate/library/structs.js';
import { sprintf, TEXT_METHODS } from '../../evaluate/library/texts.js';
import { lengthOf, setMember } from '../../evaluate/members.js';
import { concatenate, includes } from '../../evaluate/operators.js';
import { itemsOf, resolve } from '../../evaluate/options.js';
import { ABSENT, force, list, UNKNOWN } from '../../evaluate/values.js';

export const FUNCTIONS: Record<string, Builtin> = {
  append: unary((slice, { args }) => list([...itemsOf(slice), ...args.slice(1)])),
  delete: unary((target, { args, scope }) => {
    setMember(target, args[1] ?? UNKNOWN, ABSENT, scope);
    return UNKNOWN;
  }),
  len: unary((value) => lengthOf(force(value).kind === 'either' ? UNKNOWN : resolve(value))),
  ...Object.fromEntries(
    ['string', 'int', 'int64', 'float64', 'any', 'Ptr', 'ToBoolPtr', 'ptr.To', 'ToPtr'].map((name) => [name, same]),
  ),
  'strconv.Itoa': unary((value) => concatenate([value])),
  'json.RawMessage': same,
  'json.Marshal': same,
  'json.MarshalIndent': same,
  'json.Unmarshal': decode,
  'fmt.Sprintf': onText((template, { args }) => sprintf(template, args)),
  'strings.Join': unary((items, { args }) => join(itemsOf(items), args[1] ?? UNKNOWN)),
  ...Object.fromEntries(Object.entries(TEXT_METHODS).map(([name, method]) => [`strings.${name}`, onText(method)])),
  'slices.Concat': ({ args }) => list(args.flatMap(itemsOf)),
  'slices.Contains': unary((items, { args }) => includes(items, args[1] ?? UNKNOWN)),
  'slices.DeleteFunc': unary((items, call) =>
    list(filter(list(itemsOf(items)), { ...call, args: call.args.slice(1) }, false)),
  ),
  'slices.Clone': copy,
  ...Object.fromEntries(['Sorted', 'Collect', 'Values'].map((name) => [`slices.${name}`, toList])),
  'maps.Keys': unary(keysOf),
  'maps.Values': unary(valuesOf),
  'maps.Clone': copy,
  'maps.Copy': unary((target, { args, scope }) => merge(target, [args[1]], scope)),
};

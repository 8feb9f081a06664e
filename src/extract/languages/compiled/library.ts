// The collections and JSON trees of Rust, C#, Java and Kotlin. No two of them give one name different meanings.
import { invoke } from '../../evaluate/calls.js';
import { decode, decodeJson, onText, same, toList, unary, type Builtin } from '../../evaluate/library/functions.js';
import type { Library } from '../../evaluate/library/index.js';
import { join, LIST_METHODS } from '../../evaluate/library/lists.js';
import { entriesOf, fromEntries, merge, STRUCT_METHODS } from '../../evaluate/library/structs.js';
import { dedent, sprintf, TEXT_METHODS } from '../../evaluate/library/texts.js';
import type { Call } from '../../evaluate/machine.js';
import { setMember } from '../../evaluate/members.js';
import { itemsOf, resolve, textOf } from '../../evaluate/options.js';
import { forEachItem } from '../../evaluate/statements.js';
import { constant, list, struct, UNKNOWN, type List, type Struct, type Value } from '../../evaluate/values.js';
import { ITEMS } from './marks.js';

/** Gives each of the names, which stand apart by spaces, the same meaning. */
export const named = <T>(names: string, meaning: T): Record<string, T> =>
  Object.fromEntries(names.split(' ').map((name) => [name, meaning]));

/** Lets the dialects see a map, which may turn out to be a tool. */
export function announced(map: Struct, { scope, at }: Call): Struct {
  map.at = at;
  scope.machine.observer.created(map, scope);
  return map;
}

const ofPairs = (pairs: Value | undefined, call: Call): Value => announced(fromEntries(pairs, call.scope), call);
const listOf: Builtin = ({ args }) => list([...args]);
const mapOf: Builtin = (call) => ofPairs(list(call.args), call);
/** A lone argument is what to copy, or else a capacity. */
const sourceIn = ({ args: [first] }: Call): Value | undefined =>
  first && resolve(first).kind !== 'constant' ? first : undefined;

const newList: Builtin = (call) => list(sourceIn(call) ? itemsOf(call.args[0]!) : []);

function newMap(call: Call): Value {
  const source = sourceIn(call);
  if (source && resolve(source).kind === 'list') return ofPairs(source, call);
  return merge(announced(struct(), call), [source], call.scope);
}

const alternating: Builtin = (call) =>
  ofPairs(
    list(call.args.flatMap((key, at) => (at % 2 === 0 ? [list([key, call.args[at + 1] ?? UNKNOWN])] : []))),
    call,
  );

function itemsIn(collection: Value): Value {
  const known = resolve(collection);
  // The iterator of a project's own type is not followed.
  return known.kind === 'struct' ? (known.type ? UNKNOWN : entriesOf(known)) : collection;
}

const FUNCTIONS: Record<string, Builtin> = {
  [ITEMS]: unary(itemsIn),
  ...named('List.of Set.of Stream.of Arrays.asList ImmutableList.of Collections.singletonList', listOf),
  ...named('Collections.emptyList Array.Empty Map.entry listOf mutableListOf arrayListOf arrayOf setOf', listOf),
  ...named('emptyList listOfNotNull Pair', listOf),
  ...named('ArrayList LinkedList HashSet List Vec.new Vec.with_capacity Vec.from List.copyOf', newList),
  ...named('HashMap LinkedHashMap TreeMap ConcurrentHashMap Dictionary JsonObject JSONObject JObject', newMap),
  ...named('HashMap.new BTreeMap.new Map.new JsonObject.new HashMap.from BTreeMap.from Map.from_iter', newMap),
  ...named('Map.of ImmutableMap.of Collections.singletonMap Collections.emptyMap', alternating),
  ...named('Map.ofEntries mapOf mutableMapOf hashMapOf linkedMapOf emptyMap', mapOf),
  ...named('Collections.unmodifiableList Collections.unmodifiableMap JsonPrimitive JsonValue.Create', same),
  ...named('JsonSerializer.Serialize JsonSerializer.SerializeToElement JsonSerializer.SerializeToNode', same),
  ...named('JsonSerializer.Deserialize JsonDocument.Parse JsonNode.Parse JsonElement.Parse JObject.Parse', decode),
  ...named('Json.parseToJsonElement Json.decodeFromString', decode),
  JsonArray: (call) => (resolve(call.args[0]).kind === 'list' ? toList(call) : listOf(call)),
  'String.format': onText((template, { args }) => sprintf(template, args)),
  ...named(
    'String.join string.Join',
    unary((separator, { args }) => join(args.length === 2 ? itemsOf(args[1]!) : args.slice(1), separator)),
  ),
};

/** The methods of a mapper or a factory, which may go by any name. */
export const MAPPER_METHODS: Record<string, Builtin> = {
  ...named('createObjectNode objectNode', newMap),
  ...named('createArrayNode arrayNode', newList),
  ...named('readTree readValue', unary(decodeJson)),
  ...named('valueToTree convertValue writeValueAsString', same),
};

function put(target: Struct, [key = UNKNOWN, value = UNKNOWN]: Value[], { scope }: Call): Value {
  setMember(target, key, value, scope);
  return value;
}

function add(target: List, items: Value[], call: Call): Value {
  LIST_METHODS.push!(target, { ...call, args: items });
  return target;
}

/** A function of two parameters takes the key and the value apart. */
function eachEntry(target: Struct, { args: [visit = UNKNOWN], scope, at }: Call): Value {
  const takesPair = visit.kind === 'closure' && visit.syntax.parameters.length === 1;
  forEachItem(itemsOf(itemsIn(target)), scope, (entry) => {
    invoke(visit, { args: takesPair ? [entry] : itemsOf(entry), scope, at });
    return undefined;
  });
  return UNKNOWN;
}

const itself = (target: Value): Value => target;
const extend = (target: List, call: Call): Value => add(target, itemsOf(call.args[0] ?? UNKNOWN), call);

export const library: Library = {
  functions: FUNCTIONS,
  structMethods: {
    ...named('put insert Add TryAdd putIfAbsent add addProperty', (target: Struct, call: Call) => {
      put(target, call.args, call);
      return target;
    }),
    ...named('putAll setAll extend', STRUCT_METHODS.update!),
    ...named('Clone deepCopy toString ToString ToJsonString toMap', itself),
    putObject: (target, call) => put(target, [call.args[0] ?? UNKNOWN, announced(struct(), call)], call),
    putArray: (target, call) => put(target, [call.args[0] ?? UNKNOWN, list([])], call),
    ...named('map Select', (target: Struct, call: Call) => LIST_METHODS.map!(list(itemsOf(itemsIn(target))), call)),
    entrySet: entriesOf,
    keySet: STRUCT_METHODS.keys!,
    forEach: eachEntry,
    get_mut: STRUCT_METHODS.get!,
    remove: STRUCT_METHODS.delete!,
  },
  listMethods: {
    ...named('add Add', (target: List, call: Call) => add(target, call.args.slice(-1), call)),
    ...named('addAll AddRange extend_from_slice append', extend),
    ...named('stream toList ToList ToArray toTypedArray collect', itself),
    addObject: (target, call) => (add(target, [announced(struct(), call)], call) as List).items.at(-1)!,
    associate: (target, call) => ofPairs(LIST_METHODS.map!(target, call), call),
    toMap: ofPairs,
    getKey: ({ items }) => items[0] ?? UNKNOWN,
    getValue: ({ items }) => items[1] ?? UNKNOWN,
    Select: LIST_METHODS.map!,
    for_each: LIST_METHODS.forEach!,
    contains: LIST_METHODS.includes!,
    joinToString: ({ items }, { args }) => join(items, args[0] ?? constant(', ')),
  },
  textMethods: {
    ...named('as_str ToString', (text: string) => constant(text)),
    ...named('lowercase to_lowercase ToLowerInvariant', TEXT_METHODS.toLowerCase!),
    ...named('replace Replace', TEXT_METHODS.replaceAll!),
    ...named('formatted format', (text: string, { args }: Call) => sprintf(text, args)),
    ...named('trimIndent stripIndent', (text: string) => constant(dedent(text).trim())),
    trimMargin: (text, { args }) =>
      constant(text.replace(/^[ \t]*(\S)/gm, (start, mark) => (mark === (textOf(args[0]) ?? '|') ? '' : start)).trim()),
  },
};

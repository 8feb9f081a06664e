// mcp-go: `mcp.NewTool("name", mcp.WithString("id", mcp.Required()))`. Options are applied to a real object,
// since a project's own options are functions that change that object.
import { own } from '../../base/json.js';
import { invoke } from '../evaluate/calls.js';
import { merge } from '../evaluate/library/structs.js';
import type { Call } from '../evaluate/machine.js';
import { member, setMember } from '../evaluate/members.js';
import { itemsOf, optionsOf, resolve } from '../evaluate/options.js';
import { forEachItem } from '../evaluate/statements.js';
import {
  constant,
  isNothing,
  list,
  struct,
  UNKNOWN,
  type Struct,
  type Unknown,
  type Value,
} from '../evaluate/values.js';
import type { Dialect } from './dialect.js';
import { declarationOf } from './fields.js';

type Site = Pick<Call, 'scope' | 'at'>;

const PROPERTY_TYPES: Record<string, string | undefined> = {
  WithString: 'string',
  WithNumber: 'number',
  WithInteger: 'integer',
  WithBoolean: 'boolean',
  WithArray: 'array',
  WithObject: 'object',
  WithAny: undefined,
};

const KEYWORDS: Record<string, string> = { Min: 'minimum', Max: 'maximum' };
const PLAIN_KEYWORD =
  /^(Description|Title|Pattern|Items|Properties|AdditionalProperties|UniqueItems|MultipleOf|M(in|ax)\w+)$/;
/** Options that change nothing that the catalog holds. */
const IGNORED_OPTION = /^With(DeferLoading|ToolIcons|ToolTitle|TaskSupport|Meta|SchemaAdditionalProperties)$/;

const uncapitalized = (word: string): string => word.charAt(0).toLowerCase() + word.slice(1);

const set = (target: Value, key: string, value: Value, { scope }: Site): void =>
  setMember(target, constant(key), value, scope);

/** Gives each library option to `apply`, and calls each of the project's own. */
function applyAll(options: Value[], target: Struct, site: Site, apply: (option: Unknown) => void): void {
  forEachItem(options, site.scope, (option) => {
    const alternatives = optionsOf(option).filter((known) => !isNothing(known));
    const arms = alternatives.map((known) => (): undefined => {
      if (known.kind === 'unknown') apply(known);
      else invoke(known, { scope: site.scope, at: site.at, args: [target] });
    });
    if (arms.length > 1) site.scope.machine.conditions.branch(arms);
    else arms[0]?.();
    return undefined;
  });
}

function applyPropertyOption({ name = '', args = [] }: Unknown, schema: Struct, site: Site): void {
  const [first = UNKNOWN] = args;
  const itemType = /^With(String|Number|Integer|Boolean)(Enum)?Items$/.exec(name);
  if (name === 'Required') set(schema, 'required', constant(true), site);
  else if (name === 'Enum') set(schema, 'enum', list(args), site);
  else if (name.startsWith('Default')) set(schema, 'default', first, site);
  else if (own(KEYWORDS, name) || PLAIN_KEYWORD.test(name))
    set(schema, own(KEYWORDS, name) ?? uncapitalized(name), first, site);
  else if (itemType) {
    const items = propertySchema(itemType[1]!.toLowerCase(), itemType[2] ? [] : args, site);
    if (itemType[2]) set(items, 'enum', first, site);
    set(schema, 'items', items, site);
  }
}

function propertySchema(type: string | undefined, options: Value[], site: Site): Struct {
  const schema = struct(type ? [['type', constant(type)]] : []);
  applyAll(options, schema, site, (option) => applyPropertyOption(option, schema, site));
  return schema;
}

function addProperty({ name = '', args: [key = UNKNOWN, ...options] = [] }: Unknown, tool: Struct, site: Site): void {
  const input = member(tool, 'InputSchema', site.scope);
  const schema = propertySchema(PROPERTY_TYPES[name], options, site);
  // The library takes the key for itself only where it is a flag. A list names what an object requires.
  const required = resolve(schema.fields.get('required')?.value);
  if (required.kind !== 'list') schema.fields.delete('required');
  setMember(member(input, 'Properties', site.scope), key, schema, site.scope);
  if (required.kind !== 'constant' || required.value !== true) return;
  set(input, 'Required', list([...itemsOf(member(input, 'Required', site.scope)), key]), site);
}

/** Gives whether the option is one of the library's. */
function applyToolOption(option: Unknown, tool: Struct, site: Site): boolean {
  const { name = '', args: [first = UNKNOWN] = [], typeArguments: [type] = [] } = option;
  const annotation = /^With(Title|\w+Hint)Annotation$/.exec(name)?.[1];
  const side = /^With(?:Raw|Cached)?(Input|Output)Schema(?:Key)?$/.exec(name)?.[1];
  if (Object.hasOwn(PROPERTY_TYPES, name)) addProperty(option, tool, site);
  else if (name === 'WithDescription') set(tool, 'Description', first, site);
  else if (name === 'WithToolAnnotation') merge(member(tool, 'Annotations', site.scope), [first], site.scope);
  else if (annotation) set(member(tool, 'Annotations', site.scope), annotation, first, site);
  else if (side) set(tool, `Raw${side}Schema`, type ?? first, site);
  else return IGNORED_OPTION.test(name);
  return true;
}

/** The tool's annotations by these options alone, for wrappers that pass them on. */
export function annotationsBy(options: Value[], site: Site): Value {
  return member(createTool(UNKNOWN, options, site), 'Annotations', site.scope);
}

function createTool(name: Value, options: Value[], site: Site): Struct {
  const properties = struct();
  const input = struct([
    ['Type', constant('object')],
    ['Properties', properties],
    ['Required', list([])],
  ]);
  const tool = struct(
    [
      ['Name', name],
      ['InputSchema', { ...input, type: UNKNOWN }],
      ['Annotations', struct()],
    ],
    site.at,
  );
  tool.type = { kind: 'unknown', name: 'Tool' };
  applyAll(options, tool, site, (option) => {
    if (!applyToolOption(option, tool, site)) properties.isOpen = true;
  });
  return tool;
}

export const mcpGo: Dialect = {
  languages: ['go'],
  cue: /\bNewTool(WithRawSchema)?\(/,

  called(call, sightings) {
    const { callee, name, args, scope, at } = call;
    if (callee.kind !== 'unknown') return undefined;
    const [first = UNKNOWN, ...rest] = args;
    if (callee.args) {
      // One of the project's options may apply one of the library's: `mcp.WithNumber("page")(tool)`.
      const target = /^[A-Z]/.test(name) && args.length === 1 ? resolve(first) : undefined;
      if (target?.kind === 'struct' && target.fields.has('InputSchema')) applyToolOption(callee, target, call);
      else if (target?.kind === 'struct') applyPropertyOption(callee, target, call);
      return undefined;
    }
    if (!/^NewTool(WithRawSchema)?$/.test(name) || resolve(first).kind === 'struct') return undefined;
    const isPlain = name === 'NewTool' && resolve(rest[0]).kind !== 'constant';
    const tool = createTool(first, isPlain ? rest : [], call);
    if (!isPlain) {
      set(tool, 'Description', rest[0] ?? UNKNOWN, call);
      const schema = resolve(rest[1]);
      set(tool, 'RawInputSchema', (name === 'NewTool' && schema.kind === 'struct' && schema.type) || schema, call);
    }
    sightings.add('declared', declarationOf(tool, scope, at), at);
    return tool;
  },
};

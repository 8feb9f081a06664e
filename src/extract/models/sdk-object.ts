// The constructors and builders of the protocol's types in the SDKs of Rust, Java and Kotlin. Each gives an object.
import { own } from '../../base/json.js';
import type { Call } from '../evaluate/machine.js';
import { setMember } from '../evaluate/members.js';
import { proseOf, resolve } from '../evaluate/options.js';
import type { CallModel } from '../evaluate/semantics.js';
import { constant, nameOfType, struct, UNKNOWN, type Known, type Struct, type Value } from '../evaluate/values.js';
import type { LanguageName } from '../languages/syntax.js';
import { fileTest } from '../source-files.js';

/** The orders of the arguments that each has had, by their names. The first that is long enough is taken. */
const SIGNATURES: Partial<Record<LanguageName, Record<string, string[]>>> = {
  rust: {
    'Tool.new': ['name description inputSchema'],
    'Tool.new_with_raw': ['name description inputSchema'],
    'ToolAnnotations.new': [''],
    'ToolInputSchema.new': ['required properties $schema'],
    'Prompt.new': ['name description arguments'],
    'PromptArgument.new': ['name'],
    'Resource.new': ['uri name'],
    'RawResource.new': ['uri name'],
    'ResourceTemplate.new': ['uriTemplate name'],
  },
  java: {
    Tool: [
      'name description inputSchema annotations',
      'name description inputSchema outputSchema annotations',
      'name title description inputSchema outputSchema annotations meta icons',
    ],
    'Tool.builder': ['name inputSchema', 'name mapper inputSchema'],
    ToolAnnotations: ['title readOnlyHint destructiveHint idempotentHint openWorldHint returnDirect'],
    'FunctionToolCallback.builder': ['name function'],
    'ToolDefinition.builder': [''],
    JsonSchema: ['type properties required additionalProperties $defs definitions'],
    Prompt: ['name description arguments', 'name title description arguments meta icons'],
    'Prompt.builder': ['name'],
    PromptArgument: ['name description required', 'name title description required'],
    'PromptArgument.builder': ['name'],
    Resource: [
      'uri name description mimeType annotations',
      'uri name title description mimeType size annotations meta',
    ],
    'Resource.builder': ['uri name'],
    ResourceTemplate: [
      'uriTemplate name description mimeType annotations',
      'uriTemplate name title description mimeType annotations meta',
    ],
    'ResourceTemplate.builder': ['uriTemplate name'],
  },
  kotlin: {
    Tool: ['name inputSchema description outputSchema title annotations'],
    ToolSchema: ['properties required'],
    'Tool.Input': ['properties required'],
    'Tool.Output': ['properties required'],
    ToolAnnotations: ['title readOnlyHint destructiveHint idempotentHint openWorldHint'],
    RegisteredTool: ['tool'],
    Prompt: ['name description arguments'],
    PromptArgument: ['name description required'],
    Resource: ['uri name description mimeType'],
    ResourceTemplate: ['uriTemplate name description mimeType'],
  },
};

const SCHEMA = /^(JsonSchema|ToolSchema|ToolInputSchema\.new|Tool\.(Input|Output))$/;

/** The arguments of a call by their names. A handler is none of them. */
export function argumentsOf({ args, named, at }: Call, order: string): Struct {
  const names = order.split(' ');
  const given = args.flatMap((value, position) =>
    names[position] && value.kind !== 'closure' ? [[names[position], value] as const] : [],
  );
  const object = struct(given, at);
  for (const [name, cell] of named?.fields ?? []) object.fields.set(name, { ...cell });
  return object;
}

function construct(signature: string, orders: string[], call: Call): Struct {
  const order = orders.find((names) => names.split(' ').length >= call.args.length) ?? '';
  // Kotlin's `Tool` once had its description second.
  const isOlder = order.startsWith('name inputSchema description') && proseOf(call.args[1]) !== undefined;
  const object = argumentsOf(call, isOlder ? 'name description inputSchema outputSchema annotations' : order);
  if (SCHEMA.test(signature)) return schemaFrom(object);
  object.type = { kind: 'unknown', name: signature.split('.')[0] };
  call.scope.machine.observer.created(object, call.scope);
  return object;
}

function schemaFrom(object: Struct): Struct {
  object.fields.set('type', { value: constant('object') });
  if (!object.fields.has('properties')) object.fields.set('properties', { value: struct() });
  return object;
}

/** On an object of a library's type, `description(x)` and `with_description(x)` set that field. */
function chained(object: Struct, { name, args, scope }: Call): Value | undefined {
  const value = args.at(-1);
  if (!value) return /^(build|no_annotation)$/.test(name) ? object : undefined;
  const isHint =
    nameOfType(object.type) === 'ToolAnnotations' && /^(read_only|destructive|idempotent|open_world)$/.test(name);
  const key = name
    .replace(/^with_(raw_)?/, '')
    .replace(/^annotate$/, 'annotations')
    .replace(/_s(?=chema$)/, 'S');
  setMember(object, constant(isHint ? `${key}_hint` : key), value, scope);
  return object;
}

const importsJavaSdk = fileTest(/io\.modelcontextprotocol\.spec\b/);

export const sdkObject: CallModel = (call) => {
  const { callee, name, scope } = call;
  if (callee.kind !== 'unknown') return undefined;
  const owner: Known = call.receiver ? resolve(call.receiver) : UNKNOWN;
  if (owner.kind === 'struct') return owner.type?.kind === 'unknown' ? chained(owner, call) : undefined;
  const qualified = `${nameOfType(callee.of)}.${name}`;
  // Kotlin code may use Java's SDK, whose constructors are told by the import.
  const language = importsJavaSdk(scope.unit.source) ? 'java' : scope.unit.language;
  const signatures = SIGNATURES[language] ?? {};
  const signature = [qualified, name].find((written) => own(signatures, written));
  if (signature && callee.of?.kind !== 'class') return construct(signature, signatures[signature]!, call);
  // Lombok's builder of one of the project's types.
  return name === 'builder' && callee.of?.kind === 'class' ? construct(qualified, [''], call) : undefined;
};

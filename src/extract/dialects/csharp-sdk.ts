// The C# SDK: `[McpServerTool]` and its kin on a method, and `McpServerTool.Create(function, options)`.
import { Attributes } from '../attributes/attributes.js';
import { attributeDialect, inputFrom, proseIn, type Declared, type Statement } from '../attributes/declared.js';
import { isServed, keepsMethodNames, servicesIn } from '../attributes/dotnet-project.js';
import { evaluate } from '../evaluate/expressions.js';
import { fieldsIn, resolve, textOf } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import { constant, nameOfType, struct, UNKNOWN, type Cell, type Known, type Value } from '../evaluate/values.js';
import { Reading } from '../schemas/reading.js';
import { keywordsOf, systemTextJson } from '../schemas/system-text-json.js';
import { attributesOf, isBuiltIn, typeArgumentsOf, withoutNull, type Slot, type SlotRule } from '../schemas/typed.js';
import type { Dialect, SchemaReader } from './dialect.js';

const INJECTED = /^(CancellationToken|McpServer|RequestContext|ClaimsPrincipal|HttpClient|AIFunctionArguments)$/;
const HINTS = ['ReadOnly', 'Destructive', 'Idempotent', 'OpenWorld'];

const snakeCase = (name: string): string =>
  name
    .replace(/[^A-Za-z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
    .replace(/(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
    .toLowerCase();

function derivedName({ subject, name, scope }: Declared): Value {
  const written = subject.kind === 'closure' ? subject.syntax.results?.[0] : undefined;
  const isAsync = written && /^((Value)?Task|IAsyncEnumerable)$/.test(nameOfType(resolve(evaluate(written, scope))));
  const bare = isAsync ? name.replace(/(?<=.)Async$/, '') : name;
  return constant(keepsMethodNames(scope.unit.source, scope.unit.tree) ? bare : snakeCase(bare));
}

/** `Models.Nest` is a type of the project where `Models` is a namespace. */
function outOfNamespace(type: Known, scope: Scope): Known {
  const declared = type.kind === 'unknown' && type.of && !type.args ? resolve(scope.lookUp(nameOfType(type))) : type;
  return declared.kind === 'class' ? declared : type;
}

/** Any type may be a service. One that is neither seen to be registered nor plain data is left in doubt. */
function parameterRule(slot: Slot, scope: Scope, reading: Reading): SlotRule {
  const { name, fallback, attributes } = slot;
  const type = outOfNamespace(withoutNull(slot.type), scope);
  const typeName = nameOfType(type);
  const isInterface =
    /^I[A-Z][a-zA-Z]/.test(typeName) && !(type.kind === 'class' && !attributesOf(type).has('interface'));
  const isService = isInterface || INJECTED.test(typeName) || servicesIn(scope.unit.tree).has(typeName);
  if (attributes.has('FromKeyedServices', 'FromServices') || (isService && !isBuiltIn(type))) return 'absent';
  const isData =
    type.kind === 'class'
      ? !type.syntax.members.some(
          ({ value }) => value?.kind === 'function' && value.name !== 'constructor' && !value.isGetter,
        )
      : isBuiltIn(type);
  if (!isData && !attributes.has('Description')) return 'unknown';
  const isBytes = typeName === '[]' && nameOfType(typeArgumentsOf(type)[0]) === 'byte';
  const onWire: Known = isBytes ? { kind: 'unknown', name: 'string' } : type.kind === 'class' ? type : slot.type;
  return { name, isRequired: !fallback, type: onWire, keywords: keywordsOf(slot, fallback, reading) };
}

const inputOf =
  (declared: Declared): SchemaReader =>
  (reading) =>
    inputFrom(declared, (slot) => parameterRule(slot, declared.scope, reading), systemTextJson)(reading);

function stated(declared: Declared, settings: Map<string, Cell>): Statement {
  const { attributes } = declared;
  const setting = (key: string): Value | undefined => settings.get(key)?.value;
  const summary = /<summary>([^]*?)<\/summary>/.exec(attributes.doc ?? '')?.[1]?.trim();
  const hints = [...HINTS.map((hint) => [`${hint}Hint`, setting(hint)] as const), ['title', setting('Title')] as const];
  return {
    name: setting('Name') ?? (declared.name ? derivedName(declared) : UNKNOWN),
    description: setting('Description') ?? attributes.value('Description') ?? proseIn(summary),
    input: inputOf(declared),
    annotations: struct(hints.flatMap(([hint, value]) => (value ? [[hint, value] as const] : []))),
    uri: setting('UriTemplate'),
    mimeType: setting('MimeType'),
  };
}

function read(declared: Declared, marker: string): Statement | undefined {
  const { owner, attributes, scope } = declared;
  // Another part of a partial class may have the attribute, and a subclass may be what is added.
  const isScannable = !owner || attributesOf(owner).has(`${marker}Type`, 'partial');
  const mayBeBase = !owner || attributesOf(owner).has('abstract');
  const isOffered =
    mayBeBase || isServed(owner.syntax.name, marker.replace('McpServer', ''), isScannable, scope.unit.tree);
  return isOffered ? stated(declared, attributes.settings(marker).fields) : undefined;
}

/** With no template, a resource is at an address made of its name and its parameters. */
function readResource(declared: Declared, marker: string): Statement | undefined {
  const resource = read(declared, marker);
  if (!resource || resource.uri) return resource;
  const [name, keys] = [textOf(resource.name), Object.keys(resource.input!(new Reading('input', 4)).properties ?? {})];
  const query = keys.length > 0 ? `{?${keys.join(',')}}` : '';
  return { ...resource, uri: proseIn(name && `resource://mcp/${encodeURIComponent(name)}${query}`) };
}

export const csharpSdk: Dialect = {
  ...attributeDialect(
    ['csharp'],
    /[[,.]\s*McpServer(Tool|Prompt|Resource)(Attribute)?\s*[(\],]|\bMcpServerTool\.Create\(/,
    {
      McpServerTool: { kind: 'tools', read },
      McpServerPrompt: { kind: 'prompts', read },
      McpServerResource: { kind: 'resources', read: readResource },
    },
  ),

  called({ callee, name, args, named, at }, sightings) {
    if (name !== 'Create' || callee.kind !== 'unknown' || nameOfType(callee.of) !== 'McpServerTool') return undefined;
    const subject = resolve(args[0]);
    const options = named?.fields.get('options')?.value ?? args.slice(1).at(-1);
    const { fields, isOpen } = fieldsIn(options ?? struct());
    if (subject.kind === 'closure') {
      const { scope, syntax } = subject;
      const attributes = new Attributes(syntax, subject.owner ? scope.within(subject.owner) : scope);
      const settings = new Map([...attributes.settings('McpServerTool').fields, ...fields]);
      const tool = stated({ subject, name: isOpen ? '' : (syntax.name ?? ''), attributes, scope }, settings);
      sightings.add('registered', { ...tool, kind: 'tool', at }, at);
    } else if (!/McpServerTool(Type)?Attribute/.test(at.source.text)) {
      // Where the file looks for the attribute, the methods that it finds are read by their own.
      const [toolName = UNKNOWN, description] = ['Name', 'Description'].map((key) => fields.get(key)?.value);
      sightings.add('registered', { kind: 'tool', name: toolName, description, at }, at);
    }
    return undefined;
  },
};

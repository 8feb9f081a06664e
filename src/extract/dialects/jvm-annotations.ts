// Spring AI's `@Tool` and `@McpTool`, Quarkus's `@Tool`, and their prompts and resources, in Java or Kotlin.
import { attributeDialect, inputFrom, type Declared, type Marker, type Statement } from '../attributes/declared.js';
import { buildsServer } from '../attributes/jvm-project.js';
import { textOf } from '../evaluate/options.js';
import { constant, nameOfType, UNKNOWN, type Value } from '../evaluate/values.js';
import { descriptionOf, isRequiredInSpring, jackson } from '../schemas/jackson.js';
import { withoutNull, type Slot, type SlotRule } from '../schemas/typed.js';
import type { Dialect, SchemaReader } from './dialect.js';

const SPRING = /\b(org\.springframework\.ai\.(tool|mcp)|org\.springaicommunity\.mcp|com\.logaritex\.mcp)\.annotation\./;
const QUARKUS =
  /\bio\.quarkiverse\.mcp\.server\.(\*|(Tool|Prompt|Resource|ResourceTemplate)\b)|\borg\.mcpjava\.server\./;
const OTHER_MCP = /^import [\w.]*mcp/im;

const SPRING_INJECTED =
  /^(ToolContext|Mcp(A?[sS]ync(RequestContext|ServerExchange)|TransportContext|Meta)|(CallTool|GetPrompt)Request)$/;
const QUARKUS_INJECTED =
  /^(Mcp(Connection|Log|Request)|Request(Id|Uri)|Progress|Roots|Sampling|Cancellation|RawMessage|Meta|Elicitation)$/;

function springInput(declared: Declared, marker: string): SchemaReader {
  const annotation = marker === 'McpPrompt' ? 'McpArg' : `${marker}Param`;
  const isRequired = (attributes: Slot['attributes']): boolean =>
    annotation === 'McpArg'
      ? Boolean(attributes.flag(annotation, 'required'))
      : isRequiredInSpring(attributes, annotation);
  const rule = ({ name, type, attributes }: Slot): SlotRule => {
    if (SPRING_INJECTED.test(nameOfType(withoutNull(type))) || attributes.has('McpProgressToken')) return 'absent';
    if (annotation === 'McpArg' && nameOfType(type) === 'Map') return 'unknown';
    const keywords = { description: descriptionOf(attributes, annotation) };
    return { name: attributes.text('McpArg', 'name') ?? name, isRequired: isRequired(attributes), keywords };
  };
  return inputFrom(declared, rule, jackson(annotation, isRequired));
}

function quarkusInput(declared: Declared, marker: string): SchemaReader {
  const annotation = `${marker}Arg`;
  const rule = ({ name, type, attributes }: Slot): SlotRule => {
    if (type.kind === 'unknown' && QUARKUS_INJECTED.test(nameOfType(type))) return 'absent';
    const [text, primitive] = [
      attributes.text(annotation, 'defaultValue'),
      /^Optional(\w+)$/.exec(nameOfType(type))?.[1],
    ];
    const isOptional = nameOfType(type).startsWith('Optional') || text !== undefined;
    const isScalar =
      nameOfType(withoutNull(type)) !== 'String' && /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(text ?? '');
    return {
      name: attributes.text(annotation, 'name') ?? name,
      isRequired: attributes.flag(annotation, 'required') ?? !isOptional,
      type: primitive ? { kind: 'unknown', name: primitive } : type,
      keywords: { description: descriptionOf(attributes, annotation), default: isScalar ? JSON.parse(text!) : text },
    };
  };
  return inputFrom(
    declared,
    rule,
    jackson(annotation, (attributes) => Boolean(attributes.flag('JsonProperty', 'required'))),
  );
}

function read(declared: Declared, marker: string): Statement | undefined {
  const { subject, owner, attributes, scope } = declared;
  const { source, tree } = scope.unit;
  const [isSpring, isQuarkus] = [SPRING.test(source.text), QUARKUS.test(source.text)];
  if (subject.kind !== 'closure' || (isSpring && marker === 'Tool' && !buildsServer(tree))) return undefined;
  const setting = (key: string): Value | undefined => attributes.value(marker, key);
  const [name, description] = [textOf(setting('name')) === '' ? undefined : setting('name'), setting('description')];
  if (!isSpring && !isQuarkus) {
    // Another framework's annotation: only what it states is known.
    const isOfMcp =
      marker === 'McpTool' || (marker === 'Tool' && OTHER_MCP.test(source.text) && !/langchain4j/.test(source.text));
    return isOfMcp ? { name: name ?? UNKNOWN, description } : undefined;
  }
  if (!isQuarkus && !/^(Mcp|Tool$)/.test(marker)) return undefined;
  return {
    name: name ?? constant(declared.name),
    description,
    input: setting('inputSchema') ? undefined : (isQuarkus ? quarkusInput : springInput)(declared, marker),
    annotations: setting('annotations'),
    uri: setting('uri') ?? setting('uriTemplate'),
    mimeType: setting('mimeType'),
    isConditional: owner?.syntax.attributes?.some((attribute) =>
      /^(Conditional|Profile$|(If|Unless)Build)/.test(attribute.name),
    ),
  };
}

const [tools, prompts, resources] = (['tools', 'prompts', 'resources'] as const).map((kind): Marker => ({
  kind,
  read,
}));

const CUE =
  /@([a-z][\w.]*\.)?((Mcp)?(Tool|Prompt)\b|(Mcp)?Resource(Template)?\()|[tT]oolManager\s*\.newTool\(|\bA?[sS]yncMcpToolCallbackProvider[(.]/;

export const jvmAnnotations: Dialect = {
  ...attributeDialect(['java', 'kotlin'], CUE, {
    Tool: tools!,
    McpTool: tools!,
    Prompt: prompts!,
    McpPrompt: prompts!,
    Resource: resources!,
    ResourceTemplate: resources!,
    McpResource: resources!,
  }),

  called({ callee, name, args, scope, at }, sightings) {
    const made = callee.kind === 'unknown' && name === 'builder' ? nameOfType(callee.of) : name;
    // Spring serves the tools of every provider that is a bean.
    if (
      made.endsWith('yncMcpToolCallbackProvider') &&
      at.source.text.includes('@Bean') &&
      buildsServer(scope.unit.tree)
    )
      sightings.unfollowed.push({ at, reason: 'the tools of other servers are passed on here' });
    // Quarkus's `ToolManager` adds a tool as the server runs. Its inputs are left unknown.
    if (callee.kind === 'unknown' && name === 'newTool' && at.source.text.includes('ToolManager'))
      sightings.add('registered', { kind: 'tool', name: args[0] ?? UNKNOWN, at }, at);
    return undefined;
  },
};

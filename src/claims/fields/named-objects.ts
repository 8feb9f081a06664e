import type { Side } from '../../catalog/model.js';
import type { Block } from '../document/model.js';
import type { Passage, Token } from '../document/passage.js';
import { NAME } from '../names/mentions.js';
import type { NameClaim } from '../names/model.js';
import type { Subject } from '../names/subjects.js';
import { isCompound } from '../names/words.js';
import type { ReadContext } from '../page.js';
import { memberOf, valueOf, objectsIn, type ObjectValue, type Value } from '../values/model.js';
import { bareToken } from './describe.js';
import { declaredFields, exampleFields } from './from-value.js';
import type { FieldsClaim } from './model.js';

interface Example {
  block: Block;
  passage: Passage;
}

const NAME_KEYS = ['tool', 'pack', 'tool_name', 'toolName', 'pipeline', 'name'];
const ARGUMENT_KEYS = ['arguments', 'args', 'input', 'inputs', 'params', 'parameters'];
const RESULT_KEYS = ['output', 'structuredContent'];
/** Keys that a call may have. With any other, the object is something else, such as a rule that supplies the rest. */
const ENVELOPE = new Set([
  ...NAME_KEYS,
  ...ARGUMENT_KEYS,
  ...RESULT_KEYS,
  'id',
  'type',
  'server',
  'server_name',
  'method',
  'jsonrpc',
  '_meta',
  'version',
  'description',
  'expect',
]);

function fieldsClaim(
  { block, passage }: Example,
  subject: Subject,
  side: Side,
  object: ObjectValue,
  anchor: Token,
  isWhole: boolean,
): FieldsClaim {
  // `{clay, heat?}` lists fields, where `{clay: "red", heat}` in a program gives them values.
  const isSketch =
    object.members.some(({ value }) => !value) && !(block.type === 'code' && /^[jt]s|script$/.test(block.language));
  return {
    kind: 'fields',
    subject,
    side,
    fields: isSketch ? declaredFields(passage, object, 'braces') : exampleFields(passage, object),
    form: isSketch ? 'description' : 'example',
    covers: isWhole && !isSketch && !object.isPartial && side === 'input' ? 'required' : 'some',
    anchor,
    isGuess: false,
    isQuoted: block.quoted,
  };
}

/** A call that runs a pipeline holds that pipeline's inputs beside its id. */
function* readPipelineRun(example: Example, { members }: ObjectValue, { names }: ReadContext): Iterable<FieldsClaim> {
  const inputs = members.find(({ name }) => name === 'inputs')?.value;
  for (const { value } of members) {
    const subject = value?.type === 'literal' ? names.resolve(String(value.value))?.subject : undefined;
    if (subject?.kind !== 'pipeline' || inputs?.type !== 'object') continue;
    yield fieldsClaim(example, subject, 'input', inputs, bareToken(example.passage, value!), false);
  }
}

/** An agent has other servers' tools too. One of ours is named in our words, or takes arguments as ours do. */
function isCallOfOurs(name: string, { members }: ObjectValue, { style }: ReadContext): boolean {
  const familiar = members.filter((member) => style.isSchemaTerm(member.name));
  return (
    isCompound(name) &&
    style.isRelated(name) &&
    (style.hasOnlyKnownWords(name) || familiar.length * 2 >= members.length)
  );
}

/** `{"name": …, "arguments": {…}}` and its kin, a step of a pipeline, or a result with `output`. */
function* readEnvelope(example: Example, object: ObjectValue, context: ReadContext): Iterable<NameClaim | FieldsClaim> {
  const { names, style } = context;
  const [key, name] = [memberOf(object, NAME_KEYS), valueOf(object, NAME_KEYS)];
  if (!key || name?.type !== 'literal' || typeof name.value !== 'string') return;
  const [input, output] = [valueOf(object, ARGUMENT_KEYS), valueOf(object, RESULT_KEYS)];
  const isCall = input?.type === 'object' && !memberOf(input, ['properties']);
  if (key.name === 'name' && !isCall && output?.type !== 'object') return;

  const token = bareToken(example.passage, name);
  const resolution = names.resolve(token.text);
  if (!resolution && !new RegExp(`^${NAME}$`).test(token.text)) return;
  const isOurs = resolution ?? (style.hasOwnPrefix(token.text) || (isCall && isCallOfOurs(token.text, input, context)));
  if (isOurs) yield { kind: 'name', token, resolution, role: 'mention', isQuoted: example.block.quoted };
  if (!resolution) return;
  const isWhole = example.block.type === 'code' && object.members.every((member) => ENVELOPE.has(member.name));
  if (isCall) yield fieldsClaim(example, resolution.subject, 'input', input, token, isWhole);
  if (isCall) yield* readPipelineRun(example, input, context);
  if (output?.type === 'object') yield fieldsClaim(example, resolution.subject, 'output', output, token, false);
}

/** What may stand between a name and its arguments: `kiln.fire {`, `call("kiln.fire", {`, or the rest of a curl command. */
const NAME_BEFORE = new RegExp(
  String.raw`(${NAME})(?:["'\x60]?(?:, *(?:arguments=)?|(?: tool)? (?:with|takes|accepts)(?: args| arguments)?:? ?\x60?|\s*\n\s*(?:Arg(?:ument)?s|Input|Param(?:eter)?s):|\(|:)?\s*|<\/tool_name>\s*<arguments>\s*)$`,
  'd',
);
const ADDRESS_BEFORE = new RegExp(
  String.raw`\/(?:packs|tools|pipelines)\/(${NAME})(?:\/(?:run|call|invoke))?(?![\w/.-])(?:[^\n]|\\ ?\n)*?(?:-d|--data(?:-raw|-binary)?|--json)[ =]+["']?\s*$`,
  'd',
);

/** An object that follows the name of its pack. */
function* readNamedObject(
  example: Example,
  object: ObjectValue,
  context: ReadContext,
): Iterable<NameClaim | FieldsClaim> {
  const { passage, block } = example;
  const from = Math.max(0, object.start - 400);
  const before = passage.text.slice(from, object.start);
  const address = ADDRESS_BEFORE.exec(before);
  const nearFrom = address ? from : Math.max(0, object.start - 120);
  const [start, end] = (address ?? NAME_BEFORE.exec(passage.text.slice(nearFrom, object.start)))?.indices?.[1] ?? [];
  if (start === undefined) return;
  const token = passage.token(nearFrom + start, nearFrom + end!);
  const resolution = context.names.resolve(token.text);
  if (!resolution) {
    if (context.style.hasOwnPrefix(token.text)) yield { kind: 'name', token, role: 'mention', isQuoted: block.quoted };
    return;
  }
  const gap = passage.text.slice(nearFrom + end!, object.start);
  const isKeyOrMethod = /^["']?:/.test(gap) || passage.text[nearFrom + start - 1] === '.';
  if (resolution.spelling === 'shorthand' || (!isCompound(token.text) && !address && isKeyOrMethod)) return;
  const body = resolution.subject.kind === 'pipeline' ? (valueOf(object, ['inputs']) ?? object) : object;
  if (body.type === 'object')
    yield fieldsClaim(example, resolution.subject, 'input', body, token, block.type === 'code' && !/^["']:/.test(gap));
}

/** The calls and results in a value that say which pack they are of. */
export function* readValue(example: Example, value: Value, context: ReadContext): Iterable<NameClaim | FieldsClaim> {
  if (value.type === 'object') yield* readNamedObject(example, value, context);
  for (const object of objectsIn(value)) yield* readEnvelope(example, object, context);
}

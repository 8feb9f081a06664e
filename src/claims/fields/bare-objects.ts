import type { Side } from '../../catalog/model.js';
import type { Code } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { bareToken, typeAt } from './describe.js';
import { declaredFields, exampleFields } from './from-value.js';
import { overlap, settingOf, type Setting } from './listing.js';
import type { FieldMention, FieldsClaim } from './model.js';
import { hasField } from '../names/subjects.js';
import type { Page, ReadContext } from '../page.js';
import { memberOf, valueOf, type ObjectValue, type Value } from '../values/model.js';

/** Keys of the protocol's own messages and of a client's settings, which are no tool's fields. */
const WRAPPERS = ['jsonrpc', 'mcpServers', 'isError', 'error', 'content', 'arguments', 'inputSchema'];

const SHOWS_RESULT =
  /\b(?:returns?|returned|respon\w+|outputs?|results?|gives?|get back|emits?|produces?|looks? like|format|config\w*)\b/i;

const itemsOf = (value: Value | undefined): Value[] => (value?.type === 'list' ? value.items : []);

/** The fields of a type, as in `{ id: string; depth?: number }`. */
function typedFields(passage: Passage, object: ObjectValue): FieldMention[] | undefined {
  if (!object.members.some(({ value }) => value?.type === 'words')) return undefined;
  const fields = declaredFields(passage, object, 'braces');
  return fields.filter(({ type }) => type).length * 2 > fields.length ? fields : undefined;
}

/** The fields of a JSON Schema that is printed in the docs. */
function schemaFields(passage: Passage, schema: ObjectValue): FieldMention[] | undefined {
  const properties = valueOf(schema, ['properties']);
  if (properties?.type !== 'object' || !memberOf(schema, ['type', 'required'])) return undefined;
  const listed = valueOf(schema, ['required']);
  const required = new Set(itemsOf(listed).map((item) => bareToken(passage, item).text));
  return properties.members.map(({ name, start, end, value }) => {
    const part = (keyword: string): Value | undefined =>
      value?.type === 'object' ? valueOf(value, [keyword]) : undefined;
    const [type, fallback, choices] = [part('type'), part('default'), itemsOf(part('enum'))];
    return {
      token: passage.token(start, end),
      path: [name],
      required: listed ? required.has(name) : undefined,
      type: type?.type === 'literal' ? typeAt(passage, { start: type.start + 1, end: type.end - 1 }) : undefined,
      default: fallback?.type === 'literal' ? bareToken(passage, fallback) : undefined,
      choices: { tokens: choices.map((choice) => bareToken(passage, choice)), areAnnounced: true },
    };
  });
}

function sideOf(
  fields: FieldMention[],
  { subject, label, isDirect, announcement }: Setting,
  isSecond: boolean,
): Side | undefined {
  const [asInput, asOutput] = [overlap(fields, subject, 'input'), overlap(fields, subject, 'output')];
  if (label?.topic === 'output') {
    // A large result with no true field at all is that of some other call.
    const isPlausible =
      asOutput >= asInput && (asOutput > 0.2 || fields.length < 3 || subject.output.fields.length === 0);
    return isPlausible && ((label.isPlain && isDirect) || asOutput >= 0.5) ? 'output' : undefined;
  }
  if (label?.topic === 'input' && label.isPlain && isDirect) return 'input';
  // With no label, an object just after an example tends to be its result.
  if (isSecond) return asInput === 1 && asOutput < 1 ? 'input' : undefined;
  if (asInput >= 0.5) return asInput > asOutput ? 'input' : undefined;
  // A tool with few inputs may have had them all renamed; the size of the object is then the only sign.
  const { fields: inputs, requiredNames } = subject.input;
  const hasSizeOfCall =
    requiredNames.length > 0 && fields.length >= requiredNames.length && fields.length <= Math.min(inputs.length, 3);
  return hasSizeOfCall && asOutput === 0 && label?.topic !== 'other' && !SHOWS_RESULT.test(announcement)
    ? 'input'
    : undefined;
}

/** Whether another code block stands shortly before it in its section. */
function followsExample({ previous }: Code): boolean {
  return (
    previous?.type === 'code' ||
    (previous?.type === 'paragraph' &&
      previous.previous?.type === 'code' &&
      !/\b(?:or|with|call|use|example)\b/i.test(previous.passage.text))
  );
}

/** An object with no name of its own, which takes its pack from the heading or the sentence before it. */
export function* readBareObject(
  block: Code,
  object: ObjectValue,
  isAlone: boolean,
  page: Page,
  context: ReadContext,
): Iterable<FieldsClaim> {
  const { passage } = block;
  if (
    !/(?:^|\n)[ \t]*(?:(?:export )?(?:interface \w+|type \w+ =) )?$/.test(
      passage.text.slice(Math.max(0, object.start - 80), object.start),
    )
  )
    return;
  const inner = memberOf(object, ['inputSchema', 'input_schema', 'output', 'structuredContent']);
  const declared =
    schemaFields(passage, inner?.value?.type === 'object' ? inner.value : object) ?? typedFields(passage, object);
  const isResult = !declared && inner?.value?.type === 'object';
  const fields = declared ?? exampleFields(passage, isResult ? (inner.value as ObjectValue) : object);
  const setting = fields.length > 0 ? settingOf(block, fields, page, context) : undefined;
  if (!setting) return;
  const { subject } = setting;
  const side = isResult ? 'output' : sideOf(fields, setting, followsExample(block));
  if (!side || fields.some(({ token }) => WRAPPERS.includes(token.text) && !hasField(subject[side], token.text)))
    return;

  // A fragment shows one option; a call has at least some of what is required, or claims to be the whole.
  const isFragment =
    fields.every(
      ({ token }) => hasField(subject.input, token.text) && !subject.input.requiredNames.includes(token.text),
    ) &&
    !/\b(?:example|request|call|arguments|input)/i.test(setting.announcement) &&
    block.previous?.type !== 'heading';
  const isWhole = side === 'input' && isAlone && !object.isPartial && !isFragment && !setting.label?.isPartial;
  yield {
    kind: 'fields',
    subject,
    side,
    fields,
    form: declared ? 'description' : 'example',
    covers: !isWhole ? 'some' : declared ? 'all' : 'required',
    anchor: { ...passage.token(object.start, object.start + 1), text: subject.name },
    owner: setting.entry ?? object,
    isGuess: false,
    isQuoted: block.quoted,
  };
}

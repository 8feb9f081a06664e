import { LIMITS } from '../../base/limits.js';
import type { ListValue, Member, ObjectValue, Value } from './model.js';
import { Scanner } from './scanner.js';

const KEY = /[A-Za-z_$][\w$]*(?:[.-]\w+)*/y;
const AFTER_KEY = /(?=\s*(?:$|[?:=,;|+/[\]{})(`]|OR\b|or\b|\/\/|#)|[ \t]*\n)/y;
/** `pots[0]`, `pot["id"]`, `pots[i]` and `pots[:5]` are values, where `pots[]` and `pots[{id}]` are fields. */
const SUBSCRIPT = /\[(?:["':-]|\w+(?:\]|:\w*\]| ?[+:-] ?\w+ ?[+-]))/y;
const SEPARATOR = /[,;+&、]/y;
const ALTERNATIVE = /OR\b|or\b|\||\//y;
const TEMPLATE = /(?<=[:=] ?)`(?:[^`\\]|\\[^]){1,5000}`(?=\s*[,})])/y;
const CLOSER = /[)\]}]/y;

function parseValue(scanner: Scanner, depth: number): Value {
  scanner.skip(/[ \t]*(?:\n\s*(?=[[{"]))?/y);
  const start = scanner.index;
  if (depth < LIMITS.jsonDepth && !scanner.text.startsWith('{{', start)) {
    if (scanner.skip(/\{/y)) return parseMembers(scanner, start, depth + 1);
    if (scanner.skip(/\[/y)) return parseItems(scanner, start, depth + 1);
  }
  // A template literal often holds a program, whose words are no fields.
  if (scanner.skip(TEMPLATE)) return { type: 'literal', value: '…', start, end: scanner.index };
  const string = scanner.string();
  // A string that goes on is a union of types, or is glued to a variable.
  return string && !scanner.skip(/(?= ?[|+]| or |['"$])/y) ? string : scanner.words(start);
}

function parseItems(scanner: Scanner, start: number, depth: number): ListValue {
  const items: Value[] = [];
  let isPartial = scanner.skipBlank();
  while (scanner.next !== undefined && !scanner.skip(CLOSER)) {
    if (!scanner.skip(/[,;=]/y)) items.push(parseValue(scanner, depth));
    isPartial = scanner.skipBlank() || isPartial;
  }
  return {
    type: 'list',
    items,
    isPartial: isPartial || items.some(({ type }) => type === 'words'),
    start,
    end: scanner.index,
  };
}

function parseKey(scanner: Scanner): Pick<Member, 'name' | 'start' | 'end'> | undefined {
  const start = scanner.index;
  const quoted = scanner.string();
  if (quoted && scanner.skip(/(?=\s*\??:)/y)) {
    const quote = scanner.text[start] === '\\' ? 2 : 1;
    return { name: String(quoted.value), start: start + quote, end: quoted.end - quote };
  }
  const [name] = (!quoted && scanner.take(KEY)) || [];
  const isKey =
    name !== undefined &&
    !/^(?:true|false|null|none)$/i.test(name) &&
    (scanner.next === undefined || (!scanner.skip(SUBSCRIPT) && scanner.skip(AFTER_KEY)));
  if (isKey) return { name, start, end: start + name.length };
  scanner.index = start;
  return undefined;
}

function parseMember(scanner: Scanner, depth: number, isAlternative: boolean): Member | undefined {
  const key = parseKey(scanner);
  if (!key) return undefined;
  const { name, start, end } = key;
  const member: Member = { name, start, end, isOptional: scanner.skip(/(?:\[\])?\?/y), isAlternative };
  if (scanner.skip(/\s*:|(?=[[{])/y)) member.value = parseValue(scanner, depth);
  if (scanner.skip(/\?/y)) member.isOptional = true;
  if (scanner.skip(/[ \t]*=/y)) member.assigned = parseValue(scanner, depth);
  return member;
}

function addMember(object: ObjectValue, scanner: Scanner, depth: number, isAlternative: boolean): void {
  const member = parseMember(scanner, depth, isAlternative);
  if (member) object.members.push(member);
  else {
    parseValue(scanner, depth);
    object.positionals += 1;
    object.isPartial = true;
  }
}

/** Reads the members of an object or the arguments of a call, up to the bracket that closes them. */
function parseMembers(scanner: Scanner, start: number, depth: number): ObjectValue {
  const object: ObjectValue = { type: 'object', members: [], isPartial: false, positionals: 0, start, end: start };
  let isAlternative = false;
  for (;;) {
    if (scanner.skipBlank() || scanner.next === undefined) object.isPartial = true;
    if (scanner.next === '"') addMember(object, scanner, depth, isAlternative);
    else if (scanner.skip(/[,;]/y)) isAlternative = false;
    else if (scanner.next === undefined || scanner.skip(CLOSER)) break;
    else if (scanner.skip(ALTERNATIVE)) {
      isAlternative = true;
      const last = object.members.at(-1);
      if (last) last.isAlternative = true;
    } else if (scanner.skip(/\((?=\w)/y) && depth < LIMITS.jsonDepth) {
      const group = parseMembers(scanner, scanner.index, depth + 1);
      if (isAlternative) for (const member of group.members) object.members.push({ ...member, isAlternative });
    } else if (scanner.skip(/\[(?=,? ?[a-z_]\w*(?:[\],=:]| ?\[))/iy) && depth < LIMITS.jsonDepth) {
      // Manual pages put the optional arguments of a signature in square brackets.
      for (const member of parseMembers(scanner, scanner.index, depth + 1).members)
        object.members.push({ ...member, isOptional: true });
    } else if (!scanner.skip(SEPARATOR) && !scanner.skip(/\*(?=,)|[:=]/y))
      addMember(object, scanner, depth, isAlternative);
  }
  object.end = scanner.index;
  return object;
}

/**
 * Reads the object or argument list whose bracket opens at `start`. No JSON parser will do: docs cut values off, leave
 * out quotes, put types and placeholders in place of values, and mark fields with `?`. This one never fails.
 */
export function parseMembersAt(text: string, start: number, end = text.length): ObjectValue {
  return parseMembers(new Scanner(text, start + 1, end), start, 1);
}

/** Reads members that stand in no brackets, such as `heat: 900, mode: "glaze"`. */
export function parseBareMembers(text: string, start: number, end: number): ObjectValue {
  return parseMembers(new Scanner(text, start, end), start, 1);
}

// A server's entry in a client's config, in whichever syntax: any object with a `command`.
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type { Code } from '../document/model.js';
import type { Passage, Token } from '../document/passage.js';
import { parseYamlValue } from '../values/from-yaml.js';
import { objectsInText } from '../values/in-code.js';
import { objectAt, objectsIn, valueOf, type ObjectValue, type Value } from '../values/model.js';
import { readCompose } from './compose.js';
import { resolveCommand } from './launchers.js';
import { matchIn, partOf, type BrokenConfigClaim, type LaunchClaim } from './model.js';
import { itemsIn, keyToken, nestsTooDeep, parseTomlValue, textToken } from './values.js';

const TOOL_LISTS = /^(autoApprove|alwaysAllow|(allowed|disabled|enabled|include|exclude)_?tools)$/i;

const wordsOf = (token: Token): Token[] =>
  Array.from(token.text.matchAll(/\S+/g), ({ index, 0: word }) => partOf(token, index, index + word.length));

function readEntry(object: ObjectValue, passage: Passage, form: LaunchClaim['form'], entry?: string): LaunchClaim[] {
  const textsIn = (value: Value | undefined): Token[] =>
    itemsIn(value).flatMap((item) => textToken(item, passage) ?? []);
  // Zed nests all of it under `command`.
  const nested = objectAt(object, ['command']);
  const command = nested ? valueOf(nested, ['path']) : valueOf(object, ['command', 'cmd']);
  const [line, args] = [textToken(command, passage), textsIn(valueOf(nested ?? object, ['args']))];
  // Some clients take a whole line. Beside `args`, a space is part of a path.
  const first = line ? (args.length === 0 && !/^(\/|\w:)/.test(line.text) ? wordsOf(line) : [line]) : textsIn(command);
  const started = first.length > 0 ? resolveCommand([...first, ...args]) : undefined;
  if (!started) return [];
  const variables = objectAt(nested ?? object, ['env', 'environment', 'envs'])?.members ?? [];
  const env = variables.flatMap((member) => matchIn(keyToken(member, passage), /^[A-Za-z]\w*$/) ?? []);
  const tools = object.members.flatMap(({ name, value }) => (TOOL_LISTS.test(name) ? textsIn(value) : []));
  return [{ ...started, kind: 'launch', form, entry, env: [...started.env, ...env], tools }];
}

export function readEntries(values: Value[], passage: Passage, form: LaunchClaim['form']): LaunchClaim[] {
  const objects = values.flatMap(objectsIn);
  const keys = new Map(objects.flatMap(({ members }) => members.map(({ name, value }) => [value, name] as const)));
  return objects.flatMap((object) => {
    const keyBefore = /"([^"\n]+)"\s*:\s*$/.exec(passage.before(object.start, 100))?.[1];
    const name = textToken(valueOf(object, ['name']), passage)?.text ?? keys.get(object) ?? keyBefore;
    return readEntry(object, passage, form, name);
  });
}

function valuesIn({ language, passage }: Code): Value[] {
  if (language === 'toml') return [parseTomlValue(passage.text) ?? []].flat();
  return /^ya?ml$/.test(language) ? [parseYamlValue(passage.text) ?? []].flat() : objectsInText(passage);
}

/** An ellipsis, a comment, a placeholder or a start in mid-object shows that a snippet is not meant to be pasted whole. */
function faultIn({ language, passage }: Code): BrokenConfigClaim[] {
  const { text } = passage;
  const unquoted = text.replace(/"(?:[^"\\\n]|\\.)*"/g, '""');
  const isWhole = /^\s*\{\s*"(mcpServers|servers|mcp|context_servers|inputs)"/.test(text);
  if (language !== 'json' || !isWhole || /\.\.\.|…|\/\/|\/\*|[#<$]|\{\{/.test(unquoted) || nestsTooDeep(text))
    return [];
  const errors: ParseError[] = [];
  parse(text, errors);
  const [first] = errors;
  if (!first) return [];
  const at = Math.min(first.offset, text.trimEnd().length - 1);
  const fault = printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, ' $&');
  return [{ kind: 'broken-config', token: passage.token(at, at + 1), fault: fault.toLowerCase() }];
}

export function readClientConfig(block: Code): (LaunchClaim | BrokenConfigClaim)[] {
  // A compose file and a workflow have commands too.
  if (/^ya?ml$/.test(block.language) && !/^\s*(mcp_?servers|extensions):/im.test(block.passage.text))
    return readCompose(block.passage);
  if (!/\b(command|cmd)\\?["']?\s*[:=]|"mcpServers"/.test(block.passage.text)) return [];
  return [...readEntries(valuesIn(block), block.passage, 'config'), ...faultIn(block)];
}

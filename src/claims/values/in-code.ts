import type { Code } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { parseYamlValue } from './from-yaml.js';
import type { Value } from './model.js';
import { parseMembersAt } from './parse.js';

/** Languages whose braces may be data. In Go or CSS they are something else. */
const DATA_LANGUAGES =
  /^(?:|json[c5l]?|js|javascript|ts|typescript|py|python|sh|bash|zsh|shell|console|curl|http|text|txt|plaintext|powershell|xml)$/;
/** A brace with a key after it, or the bracket of a call such as `use_tool(tool_name=…, arguments=…)`. */
const OBJECT_START =
  /(?<![$%{])\{(?=\s*(?:(?:\/\/|#).*\s*)*(?:\\?["']|\/\*|[A-Za-z_][\w-]*(?:\[\])?\??\s*[:,}]|\}))|\((?=\s*(?:server_name|server|tool_name|tool|name) ?= ?["'])/g;

/** The outermost objects in some text. */
export function objectsInText({ text }: Passage): Value[] {
  const values = [];
  OBJECT_START.lastIndex = 0;
  for (let found = OBJECT_START.exec(text); found; found = OBJECT_START.exec(text)) {
    const value = parseMembersAt(text, found.index);
    values.push(value);
    OBJECT_START.lastIndex = value.end;
  }
  return values;
}

export function valuesInCode({ language, passage }: Code, isInEntry = false): Value[] {
  if (DATA_LANGUAGES.test(language)) return objectsInText(passage);
  // Outside a tool's entry, most YAML is configuration, and parsing it is slow.
  const mayHoldCalls = /^ya?ml$/.test(language) && (isInEntry || /^[\s-]*(?:pack|tool|arguments):/m.test(passage.text));
  const value = mayHoldCalls ? parseYamlValue(passage.text) : undefined;
  return value ? [value] : [];
}

import { remember } from '../../base/remember.js';

/** The words that docs use for each JSON type, in the languages that tools are written in. */
const SPELLINGS: Record<string, RegExp> = {
  string: /^(?:string|str|字符串|文字列|"[^"]*"|'[^']*')$/,
  number: /^(?:number|float(?:32|64)?|double|decimal|数字|数值|数値)$/,
  integer: /^(?:integer|u?int(?:32|64)?|整数)$/,
  boolean: /^(?:boolean|bool|布尔值?)$/,
  array:
    /^(?:(?:array|list|sequence|tuple)(?: of .+| ?[<[].*[>\]])?|.+\[\]|\[\].+|\[.+\]|\w+ (?:array|list)|数组|配列)$/,
  object: /^(?:(?:object|dict|dictionary|map|record|mapping)(?: of .+| ?[<[].*)?|json object|\{.*\}|对象)$/,
  null: /^(?:null|none|undefined|nil)$/,
};

/** Splits at bars and "or", but not inside brackets. */
function alternativesOf(text: string): string[] {
  const inner = /^(?:optional|union)\[(.*)\]$/.exec(text)?.[1];
  return (inner ?? text).split(inner ? /\s*[|,]\s*(?![^[<]*[\]>])/ : /\s*(?:\||\/| or )\s*(?![^[<(]*[\]>)])/);
}

/** The JSON types that some words name, null aside; undefined where they are not wholly a type. */
export const typesNamedBy = remember((words: string): string[] | undefined => {
  if (words.length > 120) return undefined;
  const text = words
    .toLowerCase()
    .replace(/`|\?`?$/g, '')
    .trim();
  const types = alternativesOf(text).map((part) => Object.keys(SPELLINGS).find((type) => SPELLINGS[type]!.test(part)));
  const named = types.filter((type): type is string => type !== undefined && type !== 'null');
  return types.includes(undefined) || named.length === 0 ? undefined : [...new Set(named)];
});

/** The types of the items in `string[]`, `list[str]` or "array of strings". */
export function itemTypesNamedBy(words: string): string[] | undefined {
  const [, ...forms] =
    /^(?:(\w+)\[\]|\[\](\w+)|(?:array|list)(?:[<[](\w+)[>\]]| of (\w+?)s?))\??$/i.exec(
      words.replaceAll('`', '').trim(),
    ) ?? [];
  const item = forms.find(Boolean);
  return item === undefined ? undefined : typesNamedBy(item);
}

// A manifest that cannot be parsed states nothing.
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { isRecord } from '../../base/json.js';

export type Table = Record<string, unknown>;

export const tableOf = (value: unknown): Table => (isRecord(value) ? value : {});

export const jsonTable = (text: string): Table => tableOf(parseJson(text));

export function tomlTable(text: string): Table {
  try {
    return parseToml(text);
  } catch (error) {
    if (error instanceof TomlError) return {};
    throw error;
  }
}

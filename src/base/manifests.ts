// A manifest that cannot be parsed states nothing.
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { isRecord } from './json.js';
import { textIfReadable } from './text-file.js';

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

const textsAmong = (...values: unknown[]): string[] => values.filter((value) => typeof value === 'string');

/** What the manifests in a folder call their package, and where they say that its repository is. */
export function identityIn(folder: string): { names: string[]; addresses: string[] } {
  const npm = jsonTable(textIfReadable(folder, 'package.json'));
  const python = tomlTable(textIfReadable(folder, 'pyproject.toml'));
  const module = /^module (\S+?)(?:\/v\d+)?\s*$/m.exec(textIfReadable(folder, 'go.mod'))?.[1];
  return {
    names: textsAmong(npm.name, module, tableOf(python.project).name, tableOf(tableOf(python.tool).poetry).name),
    addresses: textsAmong(module, npm.repository, tableOf(npm.repository).url),
  };
}

import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { FileError, messageOf, PackdocsError } from '../base/errors.js';
import { relativePath } from '../base/paths.js';
import { readTextFile, refuseLostCharacters } from '../base/text-file.js';
import { parseYaml, type YamlPath } from '../base/yaml.js';
import { placeConfig, serversOf, type Config } from './place.js';
import type { ConfigInput } from './schema.js';
import { validateConfig } from './validate.js';

export const CONFIG_FILES = ['yaml', 'yml', 'json', 'ts'].map((extension) => `packdocs.config.${extension}`);

export { serversOf, type Config };

export interface ConfigLocation {
  /** Default: the config file's folder, else the working folder. */
  root?: string;
  /** A config file, or the config itself. */
  config?: string | ConfigInput;
}

/** Looks in the folder and then above it, as far as the top of its repository. */
export function findConfigFile(folder: string, { upward }: { upward: boolean }): string | undefined {
  const here = CONFIG_FILES.map((name) => join(folder, name)).find((path) => existsSync(path));
  if (here || !upward || existsSync(join(folder, '.git')) || dirname(folder) === folder) return here;
  return findConfigFile(dirname(folder), { upward });
}

export function isCodeConfig(file: string): boolean {
  return /\.[cm]?[jt]s$/.test(file);
}

async function importConfig(path: string, file: string): Promise<unknown> {
  const { createJiti } = await import('jiti');
  try {
    return await createJiti(path, { moduleCache: false, fsCache: false }).import(path, { default: true });
  } catch (error) {
    throw new FileError(file, `The config cannot be loaded: ${messageOf(error).split('\n')[0]}`);
  }
}

async function readConfigFile(root: string, path: string): Promise<Config> {
  const source = readTextFile(root, path);
  const { file } = source;
  if (isCodeConfig(file)) return placeConfig(validateConfig(file, await importConfig(path, file)), root, file);
  const yaml = parseYaml(source);
  refuseLostCharacters(source, yaml.data);
  const lineOf = (key: YamlPath): number => source.lineAt(yaml.rangeOf(key, 'key')[0]);
  return placeConfig(validateConfig(file, yaml.data, lineOf), root, file);
}

export function resolveRoot(root = '.'): string {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new PackdocsError(`The root ${root} is not a folder.`);
  return resolve(root);
}

/** The config of a project with no file: the given keys, and defaults for the rest. */
export function inlineConfig(root: string, input: ConfigInput = {}): Config {
  return placeConfig(validateConfig('config', input), root);
}

/** A path means what it means in the shell. One that is not there is tried under the root. */
function locate(path: string, root: string): string {
  return [resolve(path), resolve(root, path)].find((place) => existsSync(place)) ?? resolve(path);
}

/** Undefined when no config was named and none is found. */
export async function loadConfig({ root, config }: ConfigLocation = {}): Promise<Config | undefined> {
  const folder = resolveRoot(root);
  if (typeof config === 'object') return inlineConfig(folder, config);
  const path = config === undefined ? findConfigFile(folder, { upward: root === undefined }) : locate(config, folder);
  if (path === undefined) return undefined;
  if (!existsSync(path)) throw new PackdocsError(`The config file ${relativePath('.', path)} does not exist.`);
  return readConfigFile(root === undefined ? dirname(path) : folder, path);
}

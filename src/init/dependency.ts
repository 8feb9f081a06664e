import { resolve } from 'node:path';
import { isFile } from '../base/disk.js';
import { readJsonFile } from '../base/json-file.js';
import { isRecord } from '../base/json.js';
import { relativePath } from '../base/paths.js';

/** How the project's own package.json depends on packdocs, written for a package.json in `folder`. */
export function declaredDependency(root: string, folder = '.'): string | undefined {
  if (!isFile(resolve(root, 'package.json'))) return undefined;
  const { data } = readJsonFile(root, 'package.json');
  const lists = isRecord(data) ? [data.devDependencies, data.dependencies] : [];
  const spec = lists.filter(isRecord).find((list) => 'packdocs' in list)?.packdocs;
  if (typeof spec !== 'string') return undefined;
  const [, path] = /^file:(.*)$/.exec(spec) ?? [];
  return path === undefined ? spec : `file:${relativePath(resolve(root, folder), resolve(root, path))}`;
}

import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { isRecord } from '../../../base/json.js';
import { perObject } from '../../../base/remember.js';
import type { TextFile } from '../../../base/text-file.js';
import type { SourceTree } from '../../source-tree.js';

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];
const WORKSPACE_FOLDERS = ['packages', 'libs', 'apps'];
const MAX_EXTENDS = 8;

const parsed = perObject((source: TextFile): unknown => parse(source.text));

function settingsIn(source: TextFile | undefined): Record<string, unknown> {
  const value = source && parsed(source);
  return isRecord(value) ? value : {};
}

function findFile(path: string, tree: SourceTree): string | undefined {
  if (path.endsWith('.json')) return tree.has(path) ? path : undefined;
  // TypeScript imports a file by the name that it will have once compiled.
  const stem = path.replace(/\.[cm]?[jt]sx?$/, '');
  const candidates = [stem, posix.join(path, 'index')].flatMap((base) => EXTENSIONS.map((ending) => base + ending));
  return candidates.find((file) => tree.has(file));
}

/** Where a table such as tsconfig's `paths` or package.json's `imports` sends a specifier. */
function aliased(specifier: string, table: unknown, folder: string): string[] {
  return Object.entries(isRecord(table) ? table : {}).flatMap(([pattern, targets]) => {
    const [prefix = '', suffix] = pattern.split('*');
    const matches =
      suffix === undefined ? specifier === prefix : specifier.startsWith(prefix) && specifier.endsWith(suffix);
    if (!matches) return [];
    const middle = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
    const paths = (isRecord(targets) ? Object.values(targets) : [targets].flat()).filter(
      (path) => typeof path === 'string',
    );
    return paths.map((path) =>
      posix.join(
        folder,
        path.replace('*', () => middle),
      ),
    );
  });
}

function fromTsconfig(specifier: string, config: TextFile | undefined, tree: SourceTree, depth = 0): string[] {
  if (!config || depth > MAX_EXTENDS) return [];
  const { compilerOptions, extends: parent } = settingsIn(config);
  const { baseUrl, paths } = isRecord(compilerOptions) ? compilerOptions : {};
  const folder = posix.dirname(config.file);
  const base = posix.join(folder, typeof baseUrl === 'string' ? baseUrl : '.');
  const inherited =
    typeof parent === 'string' ? tree.read(posix.join(folder, parent.replace(/(\.json)?$/, '.json'))) : undefined;
  return [
    ...aliased(specifier, paths, base),
    ...(baseUrl ? [posix.join(base, specifier)] : []),
    ...fromTsconfig(specifier, inherited, tree, depth + 1),
  ];
}

/** A sibling package of a monorepo is read from its source, since its build is not there. */
function fromWorkspace(specifier: string, tree: SourceTree): string[] {
  return WORKSPACE_FOLDERS.flatMap((parent) => tree.list(parent)).flatMap((folder) => {
    const { name } = settingsIn(tree.read(posix.join(folder, 'package.json')));
    if (typeof name !== 'string' || !`${specifier}/`.startsWith(`${name}/`)) return [];
    const inner = specifier.slice(name.length).replace(/^\/(dist|build|src)\b/, '');
    return [posix.join(folder, 'src', inner), posix.join(folder, inner)];
  });
}

function candidatesFor(specifier: string, importer: string, tree: SourceTree): string[] {
  if (specifier.startsWith('.')) return [posix.join(posix.dirname(importer), specifier)];
  if (specifier.startsWith('node:')) return [];
  const [manifest] = tree.above(importer, 'package.json');
  const configs = ['tsconfig.json', 'jsconfig.json'].flatMap((name) => tree.above(importer, name));
  return [
    ...configs.flatMap((config) => fromTsconfig(specifier, config, tree)),
    ...aliased(specifier, settingsIn(manifest).imports, posix.dirname(manifest?.file ?? '.')),
    ...fromWorkspace(specifier, tree),
  ];
}

export function resolveModule(specifier: string, importer: string, tree: SourceTree): string | undefined {
  for (const path of candidatesFor(specifier, importer, tree)) {
    const file = path.includes('node_modules/') ? undefined : findFile(path, tree);
    if (file) return file;
  }
  return undefined;
}

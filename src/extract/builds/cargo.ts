import { posix } from 'node:path';
import type { Program } from '../../catalog/surface.js';
import type { PackageReader } from './index.js';
import { tableOf, tomlTable } from '../../base/manifests.js';

export const cargoPackage: PackageReader = (manifest, tree) => {
  const { package: stated, bin } = tomlTable(manifest.text);
  const own = tableOf(stated);
  const { name } = own;
  if (typeof name !== 'string') return undefined;
  const workspace = tree
    .above(manifest.file, 'Cargo.toml')
    .map((above) => tomlTable(above.text).workspace)
    .find(Boolean);
  const setting = (key: string): unknown =>
    tableOf(own[key]).workspace ? tableOf(tableOf(workspace).package)[key] : own[key];
  const inCrate = (path: string): string => posix.join(posix.dirname(manifest.file), path);

  // Cargo finds these by itself. A `[[bin]]` with the same file or name takes its place.
  const found: Program[] = [
    { name, entry: inCrate('src/main.rs') },
    ...tree.list(inCrate('src/bin')).map((path) => ({
      name: posix.basename(path, '.rs'),
      entry: path.endsWith('.rs') ? path : `${path}/main.rs`,
    })),
  ].filter(({ entry }) => tree.has(entry));
  const declared = (Array.isArray(bin) ? bin : []).map(tableOf).map((program) => ({
    name: String(program.name),
    entry:
      typeof program.path === 'string'
        ? inCrate(program.path)
        : (found.find((other) => other.name === program.name)?.entry ?? inCrate('src/main.rs')),
  }));
  const others = found.filter(
    (program) => !declared.some((it) => it.entry === program.entry || it.name === program.name),
  );
  const version = setting('version');
  return {
    registry: 'cargo',
    name,
    version: typeof version === 'string' ? version : undefined,
    programs: [...declared, ...(own.autobins === false ? [] : others)],
    private: setting('publish') === false || undefined,
  };
};

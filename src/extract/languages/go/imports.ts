import { posix } from 'node:path';
import type { SourceTree } from '../../source-tree.js';

/** The folder of a package of this project, or undefined for one from elsewhere. */
export function resolvePackage(specifier: string, importer: string, tree: SourceTree): string | undefined {
  const manifests = tree.above(importer, 'go.mod');
  for (const { file, text } of manifests) {
    const replaced = Array.from(text.matchAll(/^\s*(?:replace )?(\S+)(?: v\S+)? => (\.\S*)/gm), ([, path, folder]) => [
      path,
      folder,
    ]);
    for (const [path, folder] of [[/^module\s+"?([^\s"]+)/m.exec(text)?.[1], '.'], ...replaced]) {
      if (!path || !`${specifier}/`.startsWith(`${path}/`)) continue;
      return posix.join(posix.dirname(file), folder!, specifier.slice(path.length)).replace(/\/$/, '');
    }
  }
  if (manifests.length > 0) return undefined;
  // With no go.mod, the longest tail of the path that is a folder here is the best evidence.
  const parts = specifier.split('/');
  const tails = parts.slice(1).map((_part, index) => parts.slice(index + 1).join('/'));
  return tails.find((tail) => tree.list(tail).length > 0);
}

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs from src/ in tests and from dist/ otherwise, so its depth is not fixed.
function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'bin', 'packdocs.mjs')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The path of a file that ships in the package. */
export function packagePath(...parts: string[]): string {
  return join(findPackageRoot(), ...parts);
}

interface Manifest {
  version: string;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

export function packageManifest(): Manifest {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as Manifest;
}

export function packageVersion(): string {
  return packageManifest().version;
}

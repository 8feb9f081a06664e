import { createRequire } from 'node:module';
import { packagePath } from './package-root.js';

/** Loads a heavy dependency at its first use, for code that cannot await an import. */
export function requireLazily<Module>(name: string): Module {
  return createRequire(packagePath('package.json'))(name) as Module;
}

import { findFiles } from '../base/globs.js';
import type { TextFile } from '../base/text-file.js';
import { once } from './languages/build.js';
import type { Place } from './languages/syntax.js';
import { isSourceFile, languageOf } from './source-files.js';
import type { SourceTree } from './source-tree.js';

/** Facts about the project that no evaluation gives. */
export interface Project {
  isInGlobs(at: Place): boolean;
  /** Whether nothing in the project refers to this function. */
  isUnused(name: string, at: Place): boolean;
  zodMajorAt(at: Place): 3 | 4;
}

export function describeProject(sources: TextFile[], tree: SourceTree): Project {
  const inGlobs = new Set(sources);
  const allGoCode = once(() => {
    const files = findFiles(tree.root, ['**/*.go']).filter(isSourceFile);
    return files.map((file) => tree.read(file)?.text.replace(/^[ \t]*\/\/.*/gm, '')).join('\n');
  });
  return {
    isInGlobs: ({ source }) => inGlobs.has(source),

    isUnused(name, { source }) {
      // Only in Go is a function that is never named certain never to be called.
      if (languageOf(source.file) !== 'go' || name === 'main' || name === 'init') return false;
      return allGoCode().match(new RegExp(`\\b${name.replace(/\W/g, '.')}\\b`, 'g'))?.length === 1;
    },

    zodMajorAt({ source }) {
      const imported = /['"]zod\/v([34])/.exec(source.text)?.[1];
      const declared = tree.above(source.file, 'package.json').map(({ text }) => /"zod":\s*"\D*(\d)/.exec(text)?.[1]);
      return (imported ?? declared.find(Boolean)) === '3' ? 3 : 4;
    },
  };
}

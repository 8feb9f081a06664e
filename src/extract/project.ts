import { posix } from 'node:path';
import { findFiles } from '../base/globs.js';
import type { TextFile } from '../base/text-file.js';
import { jsonTable, tableOf } from '../base/manifests.js';
import { once, perObject } from '../base/remember.js';
import type { Semantics } from './evaluate/semantics.js';
import type { Place } from './languages/syntax.js';
import { isSourceFile } from './source-files.js';
import type { SourceTree } from './source-tree.js';

/** Facts about the project that no evaluation gives. */
export interface Project {
  isInGlobs(at: Place): boolean;
  /** Whether nothing in the project refers to this function. */
  isUnused(name: string): boolean;
  /** Whether any of the source files matches, or any that they import. */
  mentions(pattern: RegExp): boolean;
  zodMajorAt(at: Place): 3 | 4;
}

const zodMajorIn = perObject(({ text }: TextFile): string | undefined => {
  const { dependencies, peerDependencies, devDependencies } = jsonTable(text);
  const range = [dependencies, peerDependencies, devDependencies].map((table) => tableOf(table).zod).find(Boolean);
  return /\d/.exec(String(range))?.[0];
});

/** Where a framework may call a method, a default export or what a decorator took, only a plain function is surely dead. */
function isOnlyDeclared(name: string, code: string, { callsOnlyByName }: Semantics): boolean {
  const [only, other] = code.matchAll(new RegExp(`\\b${name.replace(/\W/g, '.')}\\b`, 'g'));
  if (!only || other) return false;
  const before = `\n\n${code.slice(Math.max(0, only.index - 200), only.index)}`;
  return callsOnlyByName || /\n(?![@)]).*\r?\n(export )?(async )?(def|function|const) $/.test(before);
}

export function describeProject(sources: TextFile[], tree: SourceTree, semantics: Semantics): Project {
  const inGlobs = new Set(sources);
  const allCode = once(() => {
    const globs = new Set(sources.map(({ file }) => `**/*${posix.extname(file)}`));
    const files = findFiles(tree.root, [...globs]).filter(isSourceFile);
    return files.map((file) => tree.read(file)?.text.replace(/^[ \t]*\/\/.*/gm, '')).join('\n');
  });
  const mentioned = new Map<RegExp, boolean>();
  const unused = new Map<string, boolean>();
  return {
    isInGlobs: ({ source }) => inGlobs.has(source),

    mentions(pattern) {
      if (!mentioned.has(pattern))
        mentioned.set(
          pattern,
          tree.opened.some(({ text }) => pattern.test(text)),
        );
      return mentioned.get(pattern)!;
    },

    isUnused(name) {
      if (name === 'main' || name === 'init') return false;
      if (!unused.has(name)) unused.set(name, isOnlyDeclared(name, allCode(), semantics));
      return unused.get(name)!;
    },

    zodMajorAt({ source }) {
      const imported = /['"]zod\/v([34])/.exec(source.text)?.[1];
      return (imported ?? tree.above(source.file, 'package.json').map(zodMajorIn).find(Boolean)) === '3' ? 3 : 4;
    },
  };
}

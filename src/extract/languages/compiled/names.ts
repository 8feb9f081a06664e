// Finds the file that declares a name. These languages name a package, and not a file, in an import.
import { findFiles } from '../../../base/globs.js';
import { appendTo } from '../../../base/group-by.js';
import { perObject } from '../../../base/remember.js';
import type { TextFile } from '../../../base/text-file.js';
import { isSourceFile } from '../../source-files.js';
import type { SourceTree } from '../../source-tree.js';

export interface Naming {
  extension: string;
  /** Matches each declaration that other files can name. Its last group is the name. */
  declaration: RegExp;
  /** How well a file fits the package that was written before a name, if any. At 0 it is out of sight. */
  fit(candidate: TextFile, qualifier: string[], user: TextFile, tree: SourceTree): number;
}

const filesIn = perObject<SourceTree, [], Map<string, TextFile[]>>(() => new Map());

/** All of a project's code with one extension, whatever the config names. */
export function sourcesIn(tree: SourceTree, extension: string): TextFile[] {
  const known = filesIn(tree);
  if (!known.has(extension)) {
    const files = findFiles(tree.root, [`**/*.${extension}`]).filter(isSourceFile);
    known.set(
      extension,
      files.flatMap((file) => tree.read(file) ?? []),
    );
  }
  return known.get(extension)!;
}

export function sharedStart(a: string[], b: string[]): number {
  const differs = a.findIndex((part, position) => part !== b[position]);
  return differs < 0 ? a.length : differs;
}

export type Finder = (path: string, user: TextFile, tree: SourceTree) => string | undefined;

/** Of files that fit equally, the nearest is taken. Where that leaves two, the name is unknown. */
export function finderFor({ extension, declaration, fit }: Naming): Finder {
  const indexOf = perObject((tree: SourceTree) => {
    const index = new Map<string, TextFile[]>();
    for (const source of sourcesIn(tree, extension)) {
      const names = Array.from(source.text.matchAll(declaration), (match) => match.at(-1)!);
      for (const name of new Set(names)) appendTo(index, name, source);
    }
    return index;
  });
  return (path, user, tree) => {
    const qualifier = path.split('.');
    const [best, next] = (indexOf(tree).get(qualifier.pop()!) ?? [])
      .filter((candidate) => candidate !== user || qualifier.length > 0)
      .map((candidate) => ({
        file: candidate.file,
        fit: fit(candidate, qualifier, user, tree),
        nearness: sharedStart(candidate.file.split('/'), user.file.split('/')),
      }))
      .filter((candidate) => candidate.fit > 0)
      .sort((a, b) => b.fit - a.fit || b.nearness - a.nearness);
    return best?.fit === next?.fit && best?.nearness === next?.nearness ? undefined : best?.file;
  };
}

const packageOf = perObject(({ text }: TextFile) => /^package\s+([\w.]+)/m.exec(text)?.[1] ?? '');

/** In Java and Kotlin a file sees its own package, and then those that it imports whole. */
export const fitOnJvm: Naming['fit'] = (candidate, qualifier, user) => {
  const name = packageOf(candidate);
  if (qualifier.length > 0) return Number(name === qualifier.join('.'));
  return name === packageOf(user) ? 2 : Number(user.text.includes(`import ${name}.*`));
};

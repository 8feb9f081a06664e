// The config's globs name where tools are. Variables and flags may be anywhere in the same package.
import { posix } from 'node:path';
import { escapePath } from 'tinyglobby';
import { findFiles } from '../../base/globs.js';
import type { TextFile } from '../../base/text-file.js';
import { isBundle, isSourceFile, languageOf } from '../source-files.js';
import type { SourceTree } from '../source-tree.js';

export const PACKAGING: Partial<Record<string, { manifest: string; files: string }>> = {
  go: { manifest: 'go.mod', files: '**/*.go' },
  python: { manifest: 'pyproject.toml', files: '**/*.py' },
  typescript: { manifest: 'package.json', files: '**/*.{ts,js,mts,mjs,cts,cjs}' },
};

/** Folders whose code is no part of the running server, wherever they are and at a package's top. */
const ASIDE = ['vendor', 'third_party', 'examples', 'example', 'samples', 'fixtures', 'e2e', 'evals', 'venv'];
const ASIDE_AT_TOP = [
  'dist',
  'build',
  'out',
  'coverage',
  'docs',
  'website',
  'scripts',
  'script',
  'bench',
  'benchmarks',
];
const TOOLING = /(^|\/)([\w.-]+\.config\.[cm]?[jt]s|setup\.py|noxfile\.py)$/;

export interface Package {
  manifest?: TextFile;
  sources: TextFile[];
}

/** The packages that hold these files of one language, each with all its source. */
export function packagesOf(named: TextFile[], tree: SourceTree): Package[] {
  const language = languageOf(named[0]!.file)!;
  const packaging = PACKAGING[language]!;
  // A package.json that only sets the type of its modules starts no package.
  const manifestOf = (file: string): TextFile | undefined =>
    tree.above(file, packaging.manifest).find(({ text }) => /\b(name|module )\b/.test(text.replace('"module"', '')));
  const nearest = new Map<string, TextFile | undefined>();
  const ownerOf = (file: string): TextFile | undefined => {
    const folder = posix.dirname(file);
    if (!nearest.has(folder)) nearest.set(folder, manifestOf(file));
    return nearest.get(folder);
  };

  return [...new Set(named.map(({ file }) => ownerOf(file)))].map((manifest) => {
    const under = (glob: string): string => posix.join(escapePath(posix.dirname(manifest?.file ?? '.')), glob);
    const aside = [...ASIDE.map((folder) => `**/${folder}`), ...ASIDE_AT_TOP].map((folder) => `!${under(folder)}/**`);
    const others = findFiles(tree.root, [under(packaging.files), ...aside])
      .filter((file) => isSourceFile(file) && !TOOLING.test(file))
      .flatMap((file) => tree.read(file) ?? []);
    const sources = [...new Set([...named, ...others])].filter((source) => ownerOf(source.file) === manifest);
    return { manifest, sources: sources.filter((source) => !isBundle(source)) };
  });
}

// The config's globs name where tools are. Variables and flags may be anywhere in the same package.
import { posix } from 'node:path';
import { escapePath } from 'tinyglobby';
import { findFiles } from '../../base/globs.js';
import { groupBy } from '../../base/group-by.js';
import { remember } from '../../base/remember.js';
import type { TextFile } from '../../base/text-file.js';
import { escapeRegExp } from '../../base/wildcard.js';
import { isBundle, isSourceFile, languageOf } from '../source-files.js';
import type { SourceTree } from '../source-tree.js';
import { readLaunch } from './launch.js';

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

/** Leaves out the top folders that the server neither starts from nor imports, such as one of scripts that deploy it. */
function reachedFrom(named: TextFile[], { manifest, sources }: Package): TextFile[] {
  const home = posix.dirname(manifest?.file ?? '.');
  const topOf = ({ file }: TextFile): string => posix.relative(home, file).replace(/\/.*|^[^/]*$/, '');
  const folders = groupBy(sources, topOf);
  const kept = new Set(['', 'src', 'lib', 'bin', ...named.map(topOf)]);
  const entries = (manifest && readLaunch(manifest, [])?.programs.map(({ entry }) => `import ${entry}`)) ?? [];
  // A set's loop also visits what is added on the way.
  for (const top of kept) {
    const texts = [...entries, ...(folders.get(top) ?? []).map(({ text }) => text)];
    for (const other of folders.keys()) {
      const name = escapeRegExp(other);
      const imported = new RegExp(
        String.raw`(?:from|import) \.*${name}\b|['"][\w./]*?[@/#~]${name}[/'"]|^import \S*/${name}/`,
      );
      if (!kept.has(other) && texts.some((text) => imported.test(text))) kept.add(other);
    }
  }
  return sources.filter((source) => kept.has(topOf(source)));
}

/** The packages that hold these files of one language, each with all its source. */
export function packagesOf(named: TextFile[], tree: SourceTree): Package[] {
  const language = languageOf(named[0]!.file)!;
  const packaging = PACKAGING[language]!;
  // A package.json that only sets the type of its modules starts no package.
  const manifestOf = (file: string): TextFile | undefined =>
    tree.above(file, packaging.manifest).find(({ text }) => /\b(name|module )\b/.test(text.replace('"module"', '')));
  const inFolder = remember((folder) => manifestOf(posix.join(folder, packaging.manifest)));
  const ownerOf = (file: string): TextFile | undefined => inFolder(posix.dirname(file));

  return [...new Set(named.map(({ file }) => ownerOf(file)))].map((manifest) => {
    const under = (glob: string): string => posix.join(escapePath(posix.dirname(manifest?.file ?? '.')), glob);
    const aside = [...ASIDE.map((folder) => `**/${folder}`), ...ASIDE_AT_TOP].map((folder) => `!${under(folder)}/**`);
    const others = findFiles(tree.root, [under(packaging.files), ...aside])
      .filter((file) => isSourceFile(file) && !TOOLING.test(file))
      .flatMap((file) => tree.read(file) ?? []);
    const sources = [...new Set([...named, ...others])].filter(
      (source) => ownerOf(source.file) === manifest && !isBundle(source),
    );
    // In Go, any folder may be a command, which no manifest names.
    return { manifest, sources: language === 'go' ? sources : reachedFrom(named, { manifest, sources }) };
  });
}

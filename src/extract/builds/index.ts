// Cargo.toml, a .NET project file, pom.xml and Gradle's files ─▶ how a server is installed and started.
import { posix } from 'node:path';
import { findFiles } from '../../base/globs.js';
import type { TextFile } from '../../base/text-file.js';
import type { Launch } from '../../catalog/surface.js';
import type { LanguageName } from '../languages/syntax.js';
import type { SourceTree } from '../source-tree.js';
import { cargoPackage } from './cargo.js';
import { dotnetPackage } from './dotnet.js';
import { jvmPackage } from './jvm.js';
import { readManifest } from './manifest.js';

/** Gives nothing where the manifest names no package, or cannot be parsed. */
export type PackageReader = (manifest: TextFile, tree: SourceTree) => Omit<Launch, 'source'> | undefined;

const JVM = { manifests: '**/{pom.xml,build.gradle,build.gradle.kts}', read: jvmPackage };

const BUILDS: Partial<Record<LanguageName, { manifests: string; read: PackageReader }>> = {
  rust: { manifests: '**/Cargo.toml', read: cargoPackage },
  csharp: { manifests: '**/*.csproj', read: dotnetPackage },
  java: JVM,
  kotlin: JVM,
};

const folderOf = (file: string): string => posix.dirname(file);

/** The packages that hold these files, and then the programs that depend on them. */
export function launchOf(language: LanguageName, files: string[], tree: SourceTree): Launch[] {
  const build = BUILDS[language];
  const packages = findFiles(tree.root, build ? [build.manifests] : []).flatMap((file) => {
    const manifest = tree.read(file);
    const stated = manifest && build?.read(manifest, tree);
    if (!manifest || !stated) return [];
    const name = stated.name.split(':').at(-1)!;
    const source = { file, line: manifest.lineAt(Math.max(0, manifest.text.indexOf(name))) };
    const given = Object.entries({ ...stated, source }).filter(([, value]) => value !== undefined);
    return {
      manifest,
      ...readManifest(file, manifest.text),
      artifact: name,
      launch: Object.fromEntries(given) as unknown as Launch,
    };
  });
  const folders = new Set(packages.map(({ manifest }) => folderOf(manifest.file)));
  const nearest = new Set(files.map((file) => tree.foldersAbove(file).find((folder) => folders.has(folder))));
  const holders = packages.filter(({ manifest }) => nearest.has(folderOf(manifest.file)));
  const names = holders.map(({ name, artifact }) => name ?? artifact);
  const users = packages.filter(
    ({ dependencies, launch }) => launch.programs.length > 0 && names.some((name) => dependencies.includes(name)),
  );
  return Array.from(new Set([...holders, ...users]), ({ launch }) => launch);
}

// package.json, pyproject.toml and go.mod ─▶ how a server is installed and started.
import { posix } from 'node:path';
import { jsonTable, tableOf, tomlTable } from '../../base/manifests.js';
import type { TextFile } from '../../base/text-file.js';
import type { Launch, Program } from '../../catalog/surface.js';

type Stated = Omit<Launch, 'source'>;

const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

const programsIn = (table: unknown, entryOf = (entry: string) => entry): Program[] =>
  Object.entries(tableOf(table)).map(([name, entry]) => ({ name, entry: entryOf(textOf(entry) ?? '') }));

function npmPackage({ file, text }: TextFile): Stated | undefined {
  const manifest = jsonTable(text);
  const name = textOf(manifest.name);
  if (!name) return undefined;
  const bin = typeof manifest.bin === 'string' ? { [posix.basename(name)]: manifest.bin } : manifest.bin;
  const programs = programsIn(bin, (entry) => posix.join(posix.dirname(file), entry));
  return {
    registry: 'npm',
    name,
    version: textOf(manifest.version),
    programs,
    private: manifest.private === true || undefined,
  };
}

function pythonPackage({ text }: TextFile): Stated | undefined {
  const manifest = tomlTable(text);
  const project = { ...tableOf(tableOf(manifest.tool).poetry), ...tableOf(manifest.project) };
  const name = textOf(project.name);
  const scripts = { ...tableOf(tableOf(project['entry-points']).console_scripts), ...tableOf(project.scripts) };
  return name ? { registry: 'pypi', name, version: textOf(project.version), programs: programsIn(scripts) } : undefined;
}

function goModule({ text, file }: TextFile, sources: TextFile[]): Stated | undefined {
  const name = /^module\s+"?([^\s"]+)/m.exec(text)?.[1];
  if (!name) return undefined;
  const commands = sources.filter((source) => /^package main\b/m.test(source.text));
  const programs = [...new Set(commands.map((source) => posix.dirname(source.file)))].map((entry) => {
    const path = posix.join(name, posix.relative(posix.dirname(file), entry));
    return { name: posix.basename(path.replace(/\/v\d+$/, '')), entry };
  });
  return { registry: 'go', name, programs };
}

const READERS = { 'package.json': npmPackage, 'pyproject.toml': pythonPackage, 'go.mod': goModule };

/** Undefined where the manifest names no package, or cannot be parsed. `sources` are the files of the package. */
export function readLaunch(manifest: TextFile, sources: TextFile[]): Launch | undefined {
  const stated = READERS[posix.basename(manifest.file) as keyof typeof READERS](manifest, sources);
  if (!stated) return undefined;
  const line = manifest.lineAt(Math.max(0, manifest.text.indexOf(stated.name)));
  const given = Object.entries(stated).filter(([, value]) => value !== undefined);
  return { ...(Object.fromEntries(given) as Stated), source: { file: manifest.file, line } };
}

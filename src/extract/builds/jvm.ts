import { posix } from 'node:path';
import type { TextFile } from '../../base/text-file.js';
import type { SourceTree } from '../source-tree.js';
import type { PackageReader } from './index.js';
import { elementsAt, parseXml, plainTextOf } from './xml.js';

interface Coordinates {
  group?: string;
  artifact?: string;
  version?: string;
}

function maven({ text }: TextFile): Coordinates {
  const project = parseXml(text);
  const stated = (...paths: string[]): string | undefined =>
    plainTextOf(paths.flatMap((path) => elementsAt(project, path)));
  return {
    group: stated('groupId', 'parent/groupId'),
    artifact: stated('artifactId'),
    version: stated('version', 'parent/version'),
  };
}

/** A build script is a program, so only plain assignments are read. */
function gradle({ file, text }: TextFile, tree: SourceTree): Coordinates {
  const folder = posix.dirname(file);
  const settings = ['settings.gradle.kts', 'settings.gradle'].flatMap((name) => tree.above(file, name))[0];
  const properties = tree.above(file, 'gradle.properties')[0]?.text ?? '';
  const assigned = (name: string, script: string): string | undefined =>
    new RegExp(`^${name}\\s*=?\\s*["']([^"'$\\n]+)["']`, 'm').exec(script)?.[1] ??
    new RegExp(`^${name} *= *(\\S+)`, 'm').exec(properties)?.[1];
  const isRoot = !settings || posix.dirname(settings.file) === folder;
  const artifact = isRoot ? assigned('rootProject\\.name', settings?.text ?? '') : posix.basename(folder);
  return { group: assigned('group', text), artifact, version: assigned('version', text) };
}

const STARTS = /\bmainClass|spring-boot-maven-plugin|org\.springframework\.boot["')]|spring\.boot\)|io\.quarkus/;

export const jvmPackage: PackageReader = (manifest, tree) => {
  const { group, artifact, version } = manifest.file.endsWith('.xml') ? maven(manifest) : gradle(manifest, tree);
  if (!artifact) return undefined;
  const programs = STARTS.test(manifest.text) ? [{ name: artifact, entry: manifest.file }] : [];
  return { registry: 'maven', name: group ? `${group}:${artifact}` : artifact, version, programs };
};

import { posix } from 'node:path';
import type { PackageReader } from './index.js';
import { elementsAt, parseXml, plainTextOf } from './xml.js';

export const dotnetPackage: PackageReader = (manifest, tree) => {
  const projects = [manifest, ...tree.above(manifest.file, 'Directory.Build.props')].map(({ text }) => parseXml(text));
  const property = (name: string): string | undefined =>
    plainTextOf(projects.flatMap((project) => elementsAt(project, `PropertyGroup/${name}`)));
  const assembly = property('AssemblyName') ?? posix.basename(manifest.file, '.csproj');
  const isProgram =
    /exe$/i.test(property('OutputType') ?? '') || /\.(Web|Worker)$/.test(projects[0]!.attributes.Sdk ?? '');
  const names = new Set([property('ToolCommandName') ?? assembly, assembly]);
  return {
    registry: 'nuget',
    name: property('PackageId') ?? assembly,
    version: property('PackageVersion') ?? property('Version'),
    programs: isProgram ? Array.from(names, (name) => ({ name, entry: manifest.file })) : [],
    private: /^false$/i.test(property('IsPackable') ?? '') || undefined,
  };
};

import { posix } from 'node:path';
import type { PackageReader } from './index.js';
import { elementIn, withoutComments } from './xml.js';

export const dotnetPackage: PackageReader = (manifest, tree) => {
  const files = [manifest, ...tree.above(manifest.file, 'Directory.Build.props')];
  // The version of a package that it refers to may be an element too.
  const xml = files
    .map(({ text }) => withoutComments(text).replace(/<ItemGroup\b[^]*?(<\/ItemGroup>|$)/g, ''))
    .join('');
  const property = (name: string): string | undefined => elementIn(xml, name);
  const assembly = property('AssemblyName') ?? posix.basename(manifest.file, '.csproj');
  const isProgram = /exe$/i.test(property('OutputType') ?? '') || /Sdk="Microsoft\.NET\.Sdk\.(Web|Worker)"/.test(xml);
  const names = new Set([property('ToolCommandName') ?? assembly, assembly]);
  return {
    registry: 'nuget',
    name: property('PackageId') ?? assembly,
    version: property('PackageVersion') ?? property('Version'),
    programs: isProgram ? Array.from(names, (name) => ({ name, entry: manifest.file })) : [],
    private: /^false$/i.test(property('IsPackable') ?? '') || undefined,
  };
};

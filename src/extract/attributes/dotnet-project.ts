// What a .NET project settles outside its tools: the SDK's version, its services, and the classes that it serves.
import { findFiles } from '../../base/globs.js';
import { perObject } from '../../base/remember.js';
import type { TextFile } from '../../base/text-file.js';
import { elementsAt, parseXml, type XmlElement } from '../builds/xml.js';
import { sharedStart, sourcesIn } from '../languages/compiled/names.js';
import type { SourceTree } from '../source-tree.js';
import { matchesIn } from './mentions.js';

const projectsIn = perObject((tree: SourceTree) =>
  findFiles(tree.root, ['**/*.{csproj,props}']).map((file) => ({ file, xml: parseXml(tree.read(file)?.text ?? '') })),
);

function sdkVersionsIn(project: XmlElement): (string | undefined)[] {
  return ['PackageReference', 'PackageVersion']
    .flatMap((item) => elementsAt(project, `ItemGroup/${item}`))
    .filter(({ attributes }) => attributes.Include?.startsWith('ModelContextProtocol'))
    .map((item) => item.attributes.VersionOverride ?? item.attributes.Version ?? elementsAt(item, 'Version')[0]?.text);
}

/** How a program of one file names its packages. */
const DIRECTIVE = /#:package ModelContextProtocol[\w.]*@(\S+)/;

/** Names are in snake case since 0.3.0-preview.2. A version that floats, or is not stated, is the latest. */
export function keepsMethodNames(source: TextFile, tree: SourceTree): boolean {
  const nearness = ({ file }: { file: string }): number => sharedStart(file.split('/'), source.file.split('/'));
  const projects = projectsIn(tree)
    .toSorted((a, b) => nearness(b) - nearness(a))
    .map(({ xml }) => xml);
  const stated = DIRECTIVE.exec(source.text)?.[1] ?? projects.flatMap(sdkVersionsIn).find(Boolean) ?? '';
  const version = stated.replace(
    /\$\((\w+)\)/,
    (_use, name) => projects.flatMap((project) => elementsAt(project, `PropertyGroup/${name}`))[0]?.text ?? '',
  );
  return /^\s*\[?0\.([12]\.|3\.0-preview\.1\b)/.test(version);
}

const SERVICE =
  /\b(?:Try)?Add(?:Singleton|Scoped|Transient|HttpClient|DbContext\w*|RefitClient)\s*(?:<\s*([\w.]+)|\(\s*(?:\w+\s*=>\s*)?(?:typeof\(|new\s+)([\w.]+))/g;

/** The types that are registered for dependency injection, as far as the calls name them. */
export const servicesIn = perObject(
  (tree: SourceTree) =>
    new Set(
      matchesIn(sourcesIn(tree, 'cs'), SERVICE).map(([, generic, made]) => (generic ?? made)!.split('.').at(-1)!),
    ),
);

const registrationsIn = perObject((tree: SourceTree) => ({
  calls: matchesIn(
    sourcesIn(tree, 'cs'),
    /\bWith(Tool|Prompt|Resource)s(FromAssembly|\s*<\s*(?:\w+\.)*(\w+)\s*>|\s*\()/g,
  ),
  reflects: matchesIn(
    sourcesIn(tree, 'cs'),
    /McpServer(Tool|Prompt|Resource)(Type)?Attribute\s*[>)]|McpServer\w+\.Create\(/g,
  ),
  declared: new Set(matchesIn(sourcesIn(tree, 'cs'), /\b(?:class|record) (\w+)/g).map(([, name]) => name)),
}));

/** A class is left out only where every call that adds its kind is understood, and none adds it. */
export function isServed(name: string, kind: string, isScannable: boolean, tree: SourceTree): boolean {
  const { calls, reflects, declared } = registrationsIn(tree);
  const ofKind = calls.filter((call) => call[1] === kind);
  const mayAddIt = ([, , form, type]: RegExpExecArray): boolean =>
    form === 'FromAssembly' ? isScannable : type === undefined || type === name || !declared.has(type);
  return ofKind.length === 0 || reflects.length > 0 || ofKind.some(mayAddIt);
}

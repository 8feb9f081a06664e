// What a manifest of any language says of its package, as opposed to what its comments and scripts mention.
import { posix } from 'node:path';
import { jsonTable, tableOf, tomlTable } from '../../base/manifests.js';
import { elementsAt, parseXml, plainTextOf } from './xml.js';

export interface Manifest {
  name?: string;
  description?: string;
  dependencies: string[];
}

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

const keysOf = (...tables: unknown[]): string[] => tables.flatMap((table) => Object.keys(tableOf(table)));

function ofJson(text: string): Manifest {
  const { name, description, ...rest } = jsonTable(text);
  const tables = Object.entries(rest).filter(([key]) => /dependencies$|^(require|imports)$/i.test(key));
  return {
    name: textOf(name),
    description: textOf(description),
    dependencies: keysOf(...tables.map(([, table]) => table)),
  };
}

/** Cargo and Poetry have a table of dependencies. Python's own standard has lists of requirements, such as `kiln[hot]>=2`. */
function ofToml(text: string): Manifest {
  const { package: crate, project, tool, dependencies } = tomlTable(text);
  const own = { ...tableOf(crate), ...tableOf(tableOf(tool).poetry), ...tableOf(project) };
  const requirements = [own.dependencies, ...Object.values(tableOf(own['optional-dependencies']))].flat();
  return {
    name: textOf(own.name),
    description: textOf(own.description),
    dependencies: [
      ...keysOf(dependencies, own.dependencies),
      ...requirements.flatMap((requirement) => /^[\w.-]+/.exec(textOf(requirement) ?? '') ?? []),
    ],
  };
}

function ofPom(text: string): Manifest {
  const project = parseXml(text);
  return {
    name: plainTextOf(elementsAt(project, 'artifactId')),
    description: plainTextOf(elementsAt(project, 'description')),
    dependencies: elementsAt(project, 'dependencies/dependency/artifactId').map(({ text }) => text.trim()),
  };
}

const projectName = (path: string): string => posix.basename(path.replaceAll('\\', '/')).replace(/\.\w+proj$/, '');

function ofDotnet(text: string, file: string): Manifest {
  const project = parseXml(text);
  const references = ['Package', 'Project'].flatMap((kind) => elementsAt(project, `ItemGroup/${kind}Reference`));
  return {
    name: projectName(file),
    description: plainTextOf(elementsAt(project, 'PropertyGroup/Description')),
    dependencies: references.map(({ attributes }) => projectName(attributes.Include ?? '')),
  };
}

/** The rest are programs or lists of lines, in which any word may name a dependency. */
function ofScript(text: string): Manifest {
  const code = text.replace(/(^|\s)(#|\/\/).*/g, '');
  return { name: /^module (\S+)/m.exec(code)?.[1], description: code, dependencies: code.split(/[\s"'<>=:,()[\]~^]+/) };
}

export function readManifest(file: string, text: string): Manifest {
  if (/\.jsonc?$/.test(file)) return ofJson(text);
  if (file.endsWith('.toml')) return ofToml(text);
  if (file.endsWith('.xml')) return ofPom(text);
  return /\.\w+proj$/.test(file) ? ofDotnet(text, file) : ofScript(text);
}

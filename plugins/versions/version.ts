import { join } from 'node:path';
import type { LoadContext } from '@docusaurus/types';
import { relativePath } from '../../src/base/paths.js';

/** A frozen version of the docs. */
export interface Version {
  name: string;
  /** The id of its docs instance, where that is not the default one. */
  instance?: string;
}

type Folders = Pick<LoadContext, 'siteDir' | 'localizationDir'>;

const ORIGINAL = /^(?:([^/]+)_)?versioned_docs\/version-([^/]+)\//;
const TRANSLATED = /^docusaurus-plugin-content-docs(?:-([^/]+))?\/version-([^/]+)\//;

/** The version that a page belongs to, by where Docusaurus keeps it. Undefined for a page about today. */
export function versionOf({ siteDir, localizationDir }: Folders, file: string): Version | undefined {
  const [, instance, name] =
    ORIGINAL.exec(relativePath(siteDir, file)) ?? TRANSLATED.exec(relativePath(localizationDir, file)) ?? [];
  return name === undefined ? undefined : { name, instance };
}

/** Named as Docusaurus names the version's sidebars, and beside them. */
export function catalogFileOf(siteDir: string, { name, instance }: Version): string {
  return join(siteDir, `${instance ? `${instance}_` : ''}versioned_catalogs`, `version-${name}.json`);
}

export const labelOf = ({ name, instance }: Version): string => (instance ? `${instance} ${name}` : name);

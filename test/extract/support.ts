import { extractCatalog } from '../../src/extract/index.js';
import { createProject } from '../support/project.js';

/** Reads a project of these files, all of which are its source unless `source` says otherwise. */
export const extract = (files, source = Object.keys(files)) => extractCatalog(createProject(files), source);

/** The catalog in short: `name(field, optional?, …)`, with `?` before a conditional name, then each unresolved line. */
export async function outlineOf(files, source) {
  const { catalog } = await extract(files, source);
  const fieldsOf = ({ properties = {}, required = [], 'x-incomplete': incomplete }) => [
    ...Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`)),
    ...(incomplete ? ['…'] : []),
  ];
  return [
    ...catalog.packs.map(
      ({ name, conditional, input }) =>
        `${conditional ? '?' : ''}${name}(${input ? fieldsOf(input).join(', ') : 'unknown'})`,
    ),
    ...catalog.unresolved.map(({ file, line }) => `unresolved ${file}:${line}`),
  ];
}

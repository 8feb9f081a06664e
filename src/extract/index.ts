import { FileError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import type { TextFile } from '../base/text-file.js';
import { createCatalog } from '../catalog/create.js';
import type { GroundTruth, Pack, Pipeline, Unresolved } from '../catalog/model.js';
import { readPipeline } from './dialects/pipeline.js';
import { appendTo } from './evaluate/machine.js';
import { readHandler } from './handlers/index.js';
import { once } from './languages/build.js';
import { loadFrontEnd } from './languages/load.js';
import { contains, type LanguageName, type Place } from './languages/syntax.js';
import { conditionalAmong, createPack, locationOf } from './packs.js';
import { settle, type Named, type Project, type Unread } from './settle.js';
import { isSourceFile, languageOf, selectSources } from './source-files.js';
import { SourceTree } from './source-tree.js';
import { hasCue, survey, type Survey } from './survey.js';

interface Extraction {
  packs: [Pack, sightings: Named[]][];
  pipelines: Pipeline[];
  unread: Unread[];
}

function zodMajorAt({ source }: Place, tree: SourceTree): 3 | 4 {
  const imported = /['"]zod\/v([34])/.exec(source.text)?.[1];
  const declared = tree.above(source.file, 'package.json').map(({ text }) => /"zod":\s*"\D*(\d)/.exec(text)?.[1]);
  return (imported ?? declared.find(Boolean)) === '3' ? 3 : 4;
}

function projectOf(root: string, sources: TextFile[], tree: SourceTree): Project {
  const inGlobs = new Set(sources);
  const goCode = once(() =>
    findFiles(root, ['**/*.go'])
      .filter(isSourceFile)
      .map((file) => tree.read(file)?.text.replace(/^\s*\/\/.*/gm, '') ?? ''),
  );
  return {
    isInGlobs: ({ source }) => inGlobs.has(source),
    // Only in Go is a function that is never named certain never to be called.
    isUnused: (name, { source }) =>
      languageOf(source.file) === 'go' &&
      !/^(main|init)$/.test(name) &&
      goCode().flatMap((text) => (text.includes(name) && text.match(new RegExp(`\\b${name}\\b`, 'g'))) || []).length ===
        1,
  };
}

function readPipelines({ sightings }: Survey, project: Project): Pick<Extraction, 'pipelines' | 'unread'> {
  const [pipelines, unread]: [Pipeline[], Unread[]] = [[], []];
  for (const { object, scope, at } of sightings.pipelines) {
    const read = readPipeline(object, scope);
    const id = object.fields.get('ID')?.value ?? object.fields.get('id')?.value;
    const written = id?.kind === 'constant' && id.at && !contains(at, id.at) ? id.at : at;
    if (!read || ![at, written].some(project.isInGlobs)) continue;
    if (typeof read === 'string') unread.push({ at: written, reason: read });
    else pipelines.push({ ...read, source: locationOf(written) });
  }
  return { pipelines, unread };
}

/** Code that cannot be parsed is reported if it looks like a registration and gave none. */
function lostToSyntax({ sightings, modules }: Survey, project: Project): Unread[] {
  return modules.damage
    .filter((at) => project.isInGlobs(at) && hasCue(at) && !sightings.all.some(({ site }) => contains(at, site)))
    .map((at) => ({ at, reason: 'this declaration has a syntax error, or nests too deeply to be read' }));
}

async function extract(
  root: string,
  language: LanguageName,
  sources: TextFile[],
  tree: SourceTree,
): Promise<Extraction> {
  const frontEnd = await loadFrontEnd(
    language,
    sources.map(({ file }) => file),
  );
  const [surveyed, project] = [survey(sources, frontEnd, tree), projectOf(root, sources, tree)];
  const { packs, unread } = settle(surveyed.sightings, project);
  const groups = [...packs.values()];
  const isConditional = conditionalAmong(groups);
  const pipelines = readPipelines(surveyed, project);
  return {
    packs: groups.map((group) => [createPack(group, isConditional(group), zodMajorAt(group[0]!.at, tree)), group]),
    pipelines: pipelines.pipelines,
    unread: [...unread, ...pipelines.unread, ...lostToSyntax(surveyed, project)],
  };
}

const distinct = <T>(items: T[], key: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

/** Reads the catalog that these files declare, without running them. Paths are relative to the root. */
export async function extractCatalog(root: string, files: readonly string[]): Promise<GroundTruth> {
  const tree = new SourceTree(root);
  const byLanguage = new Map<LanguageName, TextFile[]>();
  const unreadable: Unresolved[] = [];
  for (const file of selectSources(files)) {
    const source = tree.open(file);
    if (source instanceof FileError)
      unreadable.push({ file, line: 1, reason: source.reason.replace(/^T(.*)\.$/s, 't$1') });
    else appendTo(byLanguage, languageOf(file)!, source);
  }
  const parts: Extraction[] = [];
  for (const [language, sources] of byLanguage) parts.push(await extract(root, language, sources, tree));

  const packs = distinct(
    parts.flatMap((part) => part.packs),
    ([{ name }]) => name,
  );
  const unread = parts.flatMap((part) => part.unread).map(({ at, reason }) => ({ ...locationOf(at), reason }));
  const catalog = createCatalog({
    packs: packs.map(([pack]) => pack),
    pipelines: distinct(
      parts.flatMap((part) => part.pipelines),
      ({ id }) => id,
    ),
    unresolved: distinct([...unreadable, ...unread], ({ file, line }) => `${file}:${line}`),
  });
  const handlers = new Map(packs.map(([{ name }, sightings]) => [name, once(() => readHandler(sightings))]));
  return { catalog, handlerFields: (name) => handlers.get(name)?.() };
}

import { FileError } from '../base/errors.js';
import { appendTo } from '../base/group-by.js';
import { once } from '../base/remember.js';
import type { TextFile } from '../base/text-file.js';
import { createCatalog } from '../catalog/create.js';
import type { GroundTruth, HandlerFields, Pack, Pipeline, Unresolved } from '../catalog/model.js';
import { CompiledSurface } from './compiled-surface.js';
import { readPipeline } from './dialects/pipeline.js';
import { packOfForms } from './forms.js';
import { readHandler } from './handlers/index.js';
import { loadFrontEnd } from './languages/load.js';
import { contains, type LanguageName } from './languages/syntax.js';
import { conditionalAmong, locationOf } from './packs.js';
import { describeProject, type Project } from './project.js';
import { settle } from './settle.js';
import type { Unread } from './sightings.js';
import { languageOf, selectSources } from './source-files.js';
import { SourceTree } from './source-tree.js';
import { SurfaceReader } from './surface/index.js';
import { parsingOnce } from './surface/parsed-once.js';
import { hasCue, survey, type Survey } from './survey.js';

/** The catalog as it is gathered. Under one key, the last entry wins. */
class Gathered {
  readonly packs = new Map<string, Pack>();
  readonly handlers = new Map<string, () => HandlerFields | undefined>();
  readonly pipelines = new Map<string, Pipeline>();
  readonly unresolved = new Map<string, Unresolved>();

  report({ at, reason }: Unread): void {
    const { file, line } = locationOf(at);
    this.unresolved.set(`${file}:${line}`, { file, line, reason });
  }
}

function gatherPacks({ sightings, machine }: Survey, project: Project, gathered: Gathered): void {
  machine.refuel();
  const { packs, unread } = settle(sightings, project);
  const isConditional = conditionalAmong(packs);
  for (const group of packs) {
    machine.refuel();
    const pack = packOfForms(group, isConditional(group), project.zodMajorAt(group[0]!.at));
    const handlerFields = once(() => readHandler(group, sightings.dispatchers, (name) => gathered.packs.has(name)));
    gathered.packs.set(pack.name, pack);
    gathered.handlers.set(pack.name, handlerFields);
  }
  for (const registration of unread) gathered.report(registration);
}

function gatherPipelines({ sightings }: Survey, project: Project, gathered: Gathered): void {
  for (const { object, scope, at, site } of sightings.pipelines) {
    const pipeline = [at, site].some(project.isInGlobs) ? readPipeline(object, scope) : undefined;
    if (typeof pipeline === 'string') gathered.report({ at, reason: pipeline });
    else if (pipeline) gathered.pipelines.set(pipeline.id, { ...pipeline, source: locationOf(at) });
  }
}

/** Code that cannot be parsed is reported if it looks like a registration and gave none. */
function gatherSyntaxErrors({ sightings, modules }: Survey, project: Project, gathered: Gathered): void {
  for (const at of modules.damage) {
    const isLost = project.isInGlobs(at) && hasCue(at) && !sightings.all.some(({ site }) => contains(at, site));
    if (isLost) gathered.report({ at, reason: 'this declaration has a syntax error, or nests too deeply to be read' });
  }
}

function gatherOverruns({ machine }: Survey, gathered: Gathered): void {
  for (const at of machine.cutShort)
    gathered.report({ at, reason: 'the budget of steps ran out before this was read' });
}

function openSources(files: readonly string[], tree: SourceTree, gathered: Gathered): Map<LanguageName, TextFile[]> {
  const byLanguage = new Map<LanguageName, TextFile[]>();
  for (const file of files) {
    const source = tree.open(file);
    if (source instanceof FileError) {
      const reason = source.reason.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, '');
      gathered.unresolved.set(file, { file, line: 1, reason });
    } else {
      appendTo(byLanguage, languageOf(file)!, source);
    }
  }
  return byLanguage;
}

/**
 * Reads the catalog that these files declare, without running them. Paths are relative to the root. Files that look
 * like tests are passed over, but for those among them that were `named` one by one.
 */
export async function extractCatalog(
  root: string,
  files: readonly string[],
  named: readonly string[] = [],
): Promise<GroundTruth> {
  const selected = new Set([...selectSources(files), ...named.filter(languageOf)]);
  const tree = new SourceTree(root, named);
  const gathered = new Gathered();
  const [beyondTools, compiled] = [new SurfaceReader(tree), new CompiledSurface(tree)];
  for (const [language, sources] of openSources([...selected], tree, gathered)) {
    const frontEnd = parsingOnce(await loadFrontEnd(language, sources));
    const surveyed = survey(sources, frontEnd, tree);
    const project = describeProject(sources, tree, frontEnd.semantics);
    gatherPacks(surveyed, project, gathered);
    gatherPipelines(surveyed, project, gathered);
    gatherSyntaxErrors(surveyed, project, gathered);
    gatherOverruns(surveyed, gathered);
    beyondTools.read(sources, frontEnd);
    compiled.read(language, sources, surveyed.sightings);
  }
  const catalog = createCatalog({
    packs: [...gathered.packs.values()],
    pipelines: [...gathered.pipelines.values()],
    unresolved: [...gathered.unresolved.values()],
    ...compiled.joinedWith(beyondTools.surface),
  });
  return { catalog, handlerFields: (name) => gathered.handlers.get(name)?.() };
}

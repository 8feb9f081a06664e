// The prompts, resources and packages of a server in Rust, C#, Java or Kotlin. Its variables and flags are unknown.
import type { TextFile } from '../base/text-file.js';
import { keyOf, type Gap, type Launch, type Prompt, type Resource, type Surface } from '../catalog/surface.js';
import { codeOf } from './attributes/mentions.js';
import { launchOf } from './builds/index.js';
import { proseOf, textOf } from './evaluate/options.js';
import { sourcesIn } from './languages/compiled/names.js';
import type { LanguageName } from './languages/syntax.js';
import { offersIn, type Offer } from './offers.js';
import { locationOf } from './packs.js';
import { defined, isUnknownSchema, Reading } from './schemas/reading.js';
import type { Sightings } from './sightings.js';
import type { SourceTree } from './source-tree.js';

const EXTENSIONS: Partial<Record<LanguageName, string>> = { rust: 'rs', csharp: 'cs', java: 'java', kotlin: 'kt' };

/** Code that answers with a list of its own making. What it is seen to build may not be all. */
const BY_HAND = {
  prompts:
    /"prompts\/list"|\bfn (handle_)?list_prompts|ListPrompts(Handler|Result)|McpServerPrompt\.Create|PromptSpecification|\bPromptManager\b|\baddPrompts\(/,
  resources:
    /"resources\/list"|\bfn (handle_)?list_resource|ListResource(Template)?s(Handler|Result)|McpServerResource\.Create|Resource(Template)?Specification|\bResource(Template)?Manager\.new|\baddResources\(/,
};

/** The marks that give an item wherever their file is read. */
const DECLARED = {
  prompts: /#\[prompt\b|\bMcpServerPrompt\b|@(Mcp)?Prompt\b|\baddPrompt\(/,
  resources:
    /#\[mcp_resource|\bMcpServerResource\b|@(McpResource|ResourceTemplate)\b|@Resource\(\s*uri|\baddResource(Template)?\(/,
};

export class CompiledSurface {
  readonly #prompts: Prompt[] = [];
  readonly #resources: Resource[] = [];
  readonly #gaps: Gap[] = [];
  readonly #launch: Launch[] = [];
  #hasRead = false;

  constructor(private readonly tree: SourceTree) {}

  read(language: LanguageName, sources: TextFile[], sightings: Sightings): void {
    const extension = EXTENSIONS[language];
    if (!extension) return;
    this.#hasRead = true;
    for (const offer of offersIn(sightings)) this.#add(offer);
    const named = new Set(sources);
    for (const kind of ['prompts', 'resources'] as const) {
      for (const source of sourcesIn(this.tree, extension)) {
        if (!named.has(source)) this.#gapAt(DECLARED[kind], source, kind, 'this file is not among the sources');
        this.#gapAt(BY_HAND[kind], source, kind, 'the list is built by hand, and may have more');
      }
    }
    const declaring = sightings.all.map(({ site }) => site.source.file);
    this.#launch.push(...launchOf(language, declaring, this.tree));
  }

  /** Adds what was read to the surface of the other languages. */
  joinedWith(other: Partial<Surface>): Partial<Surface> {
    if (!this.#hasRead) return other;
    const distinct = <T extends Prompt | Resource>(items: T[]): T[] => [
      ...new Map(items.map((item) => [keyOf(item), item])).values(),
    ];
    const launch = new Map([...(other.launch ?? []), ...this.#launch].map((item) => [item.source.file, item]));
    return {
      prompts: distinct([...(other.prompts ?? []), ...this.#prompts]),
      resources: distinct([...(other.resources ?? []), ...this.#resources]),
      launch: launch.size > 0 ? [...launch.values()] : null,
      gaps: [...(other.gaps ?? []).filter(({ kind }) => kind in BY_HAND), ...this.#gaps],
    };
  }

  #gapAt(mark: RegExp, source: TextFile, kind: Gap['kind'], reason: string): void {
    if (!mark.test(source.text) || !mark.test(codeOf(source))) return;
    this.#gaps.push({ kind, file: source.file, line: source.lineAt(source.text.search(mark)), reason });
  }

  #add({ kind, at, ...offer }: Offer): void {
    const [name, uri, source] = [textOf(offer.name), textOf(offer.uri), locationOf(at)];
    const stated = defined({ description: proseOf(offer.description), mimeType: textOf(offer.mimeType) });
    if (kind === 'resources' && uri) this.#resources.push({ name: name ?? uri, uri, ...stated, source });
    else if (kind === 'prompts' && name) {
      const input = offer.input?.(new Reading('input', 4));
      this.#prompts.push({ name, ...stated, input: input && !isUnknownSchema(input) ? input : null, source });
    } else this.#gaps.push({ kind, ...source, reason: 'the name is built at run time' });
  }
}

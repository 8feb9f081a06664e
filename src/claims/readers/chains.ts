import type { Passage, Range, Token } from '../document/passage.js';
import { bareToken } from '../fields/describe.js';
import { speaksOfThePast } from '../language/cues.js';
import { afterBracket, sentenceAround } from '../language/sentences.js';
import { NAME } from '../names/mentions.js';
import type { NameIndex } from '../names/name-index.js';
import type { Subject } from '../names/subjects.js';
import type { Page, ReadContext, Spot } from '../page.js';
import { valuesInCode } from '../values/in-code.js';
import { valueOf, objectsIn, type ObjectValue } from '../values/model.js';

export interface ChainStep {
  token: Token;
  /** The packs that the written name may stand for. */
  packs: string[];
}

/** The docs give the steps of a pipeline in order. */
export interface ChainClaim {
  kind: 'chain';
  pipeline: Subject;
  steps: ChainStep[];
  /** An arrow leads in from, or on to, something that is no name. */
  isOpenAtStart: boolean;
  isOpenAtEnd: boolean;
}

const ARROW = /→|-+>|⟶|➜|➔|=>/;
const TO_NEXT = new RegExp(String.raw`\s*(?:${ARROW.source})\s*`, 'y');
const STEP = new RegExp(String.raw`\x60?(${NAME})\x60?`, 'y');
const NOT_ITS_STEPS =
  /\b(?:not|don't|never|by hand|manually|instead|rather than|was|used to|replaces?|old|unlike|alternativel?y?|after|before|skip|part of|includes?)\b/i;

function stepOf(token: Token, names: NameIndex): ChainStep {
  const resolution = names.resolve(token.text);
  const subjects =
    resolution?.spelling === 'shorthand' ? names.withShorthand(token.text) : resolution ? [resolution.subject] : [];
  return { token, packs: subjects.filter(({ kind }) => kind !== 'pipeline').map(({ name }) => name) };
}

/** Follows arrows from a name, over the asides in brackets. */
function chainAt(
  passage: Passage,
  start: number,
  names: NameIndex,
): Range & { steps: ChainStep[]; isOpenAtEnd: boolean } {
  const { text } = passage;
  const steps: ChainStep[] = [];
  for (let index = start; ; index = TO_NEXT.lastIndex) {
    STEP.lastIndex = index;
    const [whole, name] = STEP.exec(text) ?? [];
    const step =
      whole === undefined
        ? undefined
        : stepOf(
            bareToken(passage, {
              start: index + whole.indexOf(name!),
              end: index + whole.indexOf(name!) + name!.length,
            }),
            names,
          );
    const isProse = step?.packs.length === 0 && !whole!.includes('`') && !/[._]/.test(name!);
    if (!step || isProse) return { start, end: index, steps, isOpenAtEnd: true };
    steps.push(step);
    const afterName = index + whole!.length;
    const end = (text.startsWith(' (', afterName) && afterBracket(text, afterName + 1)) || afterName;
    TO_NEXT.lastIndex = end;
    if (!TO_NEXT.test(text))
      return { start, end, steps, isOpenAtEnd: ARROW.test(sentenceAround(text, { start: end, end }).after) };
  }
}

/** The pipeline named just before the chain, else the one that its row, its section or its table is about. */
function pipelineOf(spot: Spot, chain: Range, page: Page, lastNamed: Subject | undefined): Subject | undefined {
  const { before } = sentenceAround(spot.passage.text, chain);
  const isJustBefore = ({ start, end }: Range): boolean =>
    start >= chain.start - before.length && end <= chain.start && chain.start - end < 60;
  const named = spot.mentions.findLast(
    (mention) => mention.resolution?.subject.kind === 'pipeline' && isJustBefore(mention),
  );
  const { block, row } = spot;
  // An item that opens with the first step looks like that pack's own entry.
  const opensEntry = page.outline.scopeOf(block, row)?.passage === spot.passage && chain.start <= 1;
  const holder = opensEntry ? (block.item ?? block.heading) : block;
  const scope = holder && page.outline.scopeOf(holder, opensEntry ? undefined : row)?.subject;
  if (NOT_ITS_STEPS.test(before)) return undefined;
  return (
    named?.resolution!.subject ??
    (scope?.kind === 'pipeline' ? scope : /\bthis pipeline\b/i.test(before) ? lastNamed : undefined)
  );
}

function* readArrows(page: Page, { names }: ReadContext): Iterable<ChainClaim> {
  let lastNamed: { heading: unknown; pipeline: Subject } | undefined;
  for (const spot of page.spots) {
    const { passage, block } = spot;
    const hasArrow = ARROW.test(passage.text);
    let readTo = 0;
    for (const { start, resolution } of spot.mentions) {
      if (resolution?.subject.kind === 'pipeline') lastNamed = { heading: block.heading, pipeline: resolution.subject };
      else if (resolution && hasArrow && start >= readTo) {
        const chain = chainAt(passage, start, names);
        readTo = chain.end;
        if (chain.steps.length < 2 || speaksOfThePast(passage.text, chain)) continue;
        const pipeline = pipelineOf(
          spot,
          chain,
          page,
          lastNamed?.heading === block.heading ? lastNamed?.pipeline : undefined,
        );
        const isOpenAtStart = ARROW.test(sentenceAround(passage.text, chain).before);
        if (pipeline)
          yield { kind: 'chain', pipeline, steps: chain.steps, isOpenAtStart, isOpenAtEnd: chain.isOpenAtEnd };
      }
    }
  }
}

function definedChain(passage: Passage, definition: ObjectValue, names: NameIndex): ChainClaim | undefined {
  const [id, list] = [valueOf(definition, ['id', 'name']), valueOf(definition, ['steps'])];
  const resolution = id && names.resolve(bareToken(passage, id).text);
  if (resolution?.spelling !== 'exact' || resolution.subject.kind !== 'pipeline' || list?.type !== 'list')
    return undefined;
  const packs = list.items.map((step) => (step.type === 'object' ? valueOf(step, ['pack', 'tool']) : undefined));
  if (list.isPartial || packs.length === 0 || packs.includes(undefined)) return undefined;
  const steps = packs.map((pack) => stepOf(bareToken(passage, pack!), names));
  return { kind: 'chain', pipeline: resolution.subject, steps, isOpenAtStart: false, isOpenAtEnd: false };
}

/** A pipeline's steps, as names joined by arrows or as its printed definition. */
export function* readChains(page: Page, context: ReadContext): Iterable<ChainClaim> {
  yield* readArrows(page, context);
  for (const block of page.present) {
    if (block.type !== 'code' || !/\bsteps"?:/.test(block.passage.text)) continue;
    yield* valuesInCode(block)
      .flatMap(objectsIn)
      .flatMap((object) => definedChain(block.passage, object, context.names) ?? []);
  }
}

import type { Passage, Range, Token } from '../document/passage.js';
import { bareToken } from '../fields/describe.js';
import { matchAt } from '../language/patterns.js';
import { afterBracket, sentenceAround } from '../language/sentences.js';
import { NAME } from '../names/mentions.js';
import type { NameIndex } from '../names/name-index.js';
import type { Subject } from '../names/subjects.js';
import type { Page, ReadContext, Spot } from '../page.js';
import { valuesInCode } from '../values/in-code.js';
import { objectsIn, valueOf, type ObjectValue } from '../values/model.js';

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
  /** The words of its sentence before it. */
  leadIn: string;
}

const ARROW = /→|-+>|⟶|➜|➔|=>/;
const TO_NEXT = new RegExp(String.raw`\s*(?:${ARROW.source})\s*`, 'y');
const STEP = new RegExp(String.raw`(\x60?)(${NAME})\x60?`, 'y');

function stepOf(token: Token, names: NameIndex): ChainStep {
  const resolution = names.resolve(token.text);
  if (!resolution) return { token, packs: [] };
  const subjects = resolution.spelling === 'shorthand' ? names.withShorthand(token.text) : [resolution.subject];
  return { token, packs: subjects.filter(({ kind }) => kind !== 'pipeline').map(({ name }) => name) };
}

type Chain = Range & Pick<ChainClaim, 'steps' | 'isOpenAtEnd'>;

/** Undefined where the arrow leads on to prose. */
function stepAt(passage: Passage, index: number, names: NameIndex): { step: ChainStep; end: number } | undefined {
  const [whole, tick, name] = matchAt(STEP, passage.text, index) ?? [];
  if (whole === undefined) return undefined;
  const start = index + tick!.length;
  const step = stepOf(passage.token(start, start + name!.length), names);
  if (step.packs.length === 0 && !/[`._]/.test(whole)) return undefined;
  const end = index + whole.length;
  return { step, end: (passage.text.startsWith(' (', end) && afterBracket(passage.text, end + 1)) || end };
}

/** Follows arrows from a name, over the asides in brackets. */
function chainAt(passage: Passage, start: number, names: NameIndex): Chain {
  const chain: Chain = { start, end: start, steps: [], isOpenAtEnd: true };
  for (let next = stepAt(passage, start, names); next;) {
    const { step, end } = next;
    chain.steps.push(step);
    chain.end = end;
    const arrow = matchAt(TO_NEXT, passage.text, end);
    if (!arrow) chain.isOpenAtEnd = ARROW.test(sentenceAround(passage.text, chain).after);
    next = arrow ? stepAt(passage, end + arrow[0].length, names) : undefined;
  }
  return chain;
}

/** The pipeline that the chain's row or section is about. */
function pipelineAbove({ block, row, passage }: Spot, chain: Chain, { outline }: Page): Subject | undefined {
  const own = outline.scopeOf(block, row);
  // An item that opens with the first step looks like that pack's own entry.
  const holder = own?.passage === passage && chain.start <= 1 ? (block.item ?? block.heading) : undefined;
  const subject = (holder ? outline.scopeOf(holder) : own)?.subject;
  return subject?.kind === 'pipeline' ? subject : undefined;
}

/** The last pipeline that the page has named, and where. */
interface Named {
  pipeline: Subject;
  spot: Spot;
  end: number;
}

function claimOf(spot: Spot, chain: Chain, page: Page, last: Named | undefined): ChainClaim | undefined {
  const { before } = sentenceAround(spot.passage.text, chain);
  if (chain.steps.length < 2) return undefined;
  const isJustBefore = last?.spot === spot && chain.start - last.end < Math.min(before.length, 60);
  const isReferredTo = last?.spot.block.heading === spot.block.heading && /\bthis pipeline\b/i.test(before);
  const pipeline = isJustBefore
    ? last.pipeline
    : (pipelineAbove(spot, chain, page) ?? (isReferredTo ? last?.pipeline : undefined));
  const { steps, isOpenAtEnd } = chain;
  return pipeline && { kind: 'chain', pipeline, steps, isOpenAtStart: ARROW.test(before), isOpenAtEnd, leadIn: before };
}

function* readArrows(page: Page, { names }: ReadContext): Iterable<ChainClaim> {
  let last: Named | undefined;
  for (const spot of page.naming) {
    let readTo = spot.mentions.length > 1 && ARROW.test(spot.passage.text) ? 0 : Infinity;
    for (const { start, end, resolution } of spot.mentions) {
      if (resolution?.subject.kind === 'pipeline') last = { pipeline: resolution.subject, spot, end };
      else if (resolution && start >= readTo) {
        const chain = chainAt(spot.passage, start, names);
        const claim = claimOf(spot, chain, page, last);
        if (claim) yield claim;
        readTo = chain.end;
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
  return { kind: 'chain', pipeline: resolution.subject, steps, isOpenAtStart: false, isOpenAtEnd: false, leadIn: '' };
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

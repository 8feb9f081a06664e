import type { Passage } from '../document/passage.js';
import { declaredFields, exampleFields } from '../fields/from-value.js';
import type { FieldsClaim } from '../fields/model.js';
import { isCounterExample } from '../language/examples.js';
import type { Mention } from '../names/mentions.js';
import { isCompound } from '../names/words.js';
import type { Page, Spot } from '../page.js';
import type { ObjectValue } from '../values/model.js';
import { parseBrackets } from '../values/parse.js';

/** An end for brackets that are never closed. */
const LONGEST_SIGNATURE = 2000;

function lineBefore({ text }: Passage, { start }: Mention): string {
  return text
    .slice(Math.max(0, start - 40), start)
    .split('\n')
    .at(-1)!;
}

/** `f(a, b=1)` and `f(a: str)` declare; `f(a="x")` and `f("x", b=1)` call. */
function declares({ members, positionals }: ObjectValue, passage: Passage): boolean {
  const hasLiterals =
    positionals > 0 && !/\.\.\.|…|\*/.test(passage.text.slice(members.at(-1)?.end, (members.at(-1)?.end ?? 0) + 40));
  return !hasLiterals && members.some(({ value, assigned }) => (value ? value.type === 'words' : !assigned));
}

function readSignature(spot: Spot, mention: Mention, page: Page): FieldsClaim | undefined {
  const { passage, block, row } = spot;
  const { subject, spelling } = mention.resolution!;
  const before = lineBefore(passage, mention);
  const scope = page.outline.scopeOf(block, row);
  const isEntry = scope?.passage === passage && scope.names.some(({ start }) => start === mention.start);
  const opensLine =
    (block.type === 'code' || scope?.subject === subject) &&
    /^\s*(?:(?:async )?(?:def|function) |[-*•] |\d+\. )?`?$/.test(before);
  // A method of some object, or a function of the language, may share a short name with a tool.
  const isDistinct = spelling !== 'shorthand' && isCompound(mention.text) && !before.endsWith('.');
  if (!isEntry && !(isDistinct || (opensLine && scope?.subject === subject))) return undefined;

  const codeEnd = block.type !== 'code' && mention.isCode ? passage.text.indexOf('`', mention.end) : -1;
  const list = parseBrackets(
    passage.text,
    mention.end,
    codeEnd === -1 ? Math.min(passage.text.length, mention.end + LONGEST_SIGNATURE) : codeEnd,
  ) as ObjectValue;
  const standsAlone = isEntry || opensLine;
  const claim = {
    kind: 'fields',
    subject,
    side: 'input',
    anchor: passage.token(mention.start, mention.end),
    isGuess: false,
    isQuoted: block.quoted,
  } as const;
  if (standsAlone && (declares(list, passage) || (isEntry && list.members.length === 0))) {
    const isSilent = list.members.length === 0;
    return {
      ...claim,
      fields: declaredFields(passage, list, 'signature'),
      form: 'description',
      covers: list.isPartial || isSilent ? 'some' : 'all',
      owner: scope?.subject === subject ? scope : list,
    };
  }
  // Elsewhere a bare word may be the caller's own variable.
  const named = list.members.filter(({ value, assigned }) => value ?? assigned);
  const isWhole = block.type === 'code' && !list.isPartial && named.length === list.members.length && named.length > 0;
  return {
    ...claim,
    fields: exampleFields(passage, { ...list, members: named }),
    form: 'example',
    covers: isWhole ? 'required' : 'some',
  };
}

/** A name with its arguments in round brackets: a signature, `pot_get(id, depth=1)`, or a call with named arguments. */
export function* readSignatures(page: Page): Iterable<FieldsClaim> {
  for (const spot of page.spots) {
    for (const mention of spot.mentions) {
      if (!mention.resolution || !/^\((?!\s*\{)/.test(spot.passage.text.slice(mention.end, mention.end + 40))) continue;
      const claim = readSignature(spot, mention, page);
      if (claim && !isCounterExample(spot.block, spot.passage, mention.start)) yield claim;
    }
  }
}

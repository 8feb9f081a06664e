import { resolve } from 'node:path';
import { isInside } from '../../base/paths.js';
import type { Block, Code } from '../document/model.js';
import { readBareObject } from '../fields/bare-objects.js';
import type { FieldsClaim } from '../fields/model.js';
import { readValue } from '../fields/named-objects.js';
import { isCounterExample, isTranscript } from '../language/examples.js';
import type { NameClaim } from '../names/model.js';
import type { Page, ReadContext } from '../page.js';
import { parseYamlValue } from '../values/from-yaml.js';
import { objectsInText, valuesInCode } from '../values/in-code.js';

const REFUSAL = /^\W*(?:"?error"?\s*:|HTTP\S* 4\d\d)|"isError"\s*:\s*true/i;

const TELLS_OF_REFUSAL =
  /^(?:This|That|It)(?: call)? (?:fails|is (?:rejected|refused)|(?:returns|gives) an? (?:\w+ )?error)\b(?! (?:if|when|unless)\b)/;

/** A call that is followed by its refusal was shown to provoke it. */
function isRefused(following: readonly Block[]): boolean {
  const [next, afterNext] = following;
  if (next?.type === 'paragraph' && TELLS_OF_REFUSAL.test(next.passage.text)) return true;
  const reply =
    next?.type === 'paragraph' && !/\b(?:if|when|on (?:error|failure)|errors?)\b/i.test(next.passage.text)
      ? afterNext
      : next;
  return reply?.type === 'code' && REFUSAL.test(reply.passage.text);
}

function* readCode(
  block: Code,
  following: readonly Block[],
  page: Page,
  context: ReadContext,
): Iterable<NameClaim | FieldsClaim> {
  const values = valuesInCode(block, page.outline.scopeOf(block)?.subject !== undefined);
  if (values.length === 0 || isTranscript(block) || isRefused(following)) return;
  for (const value of values) {
    const named = [...readValue({ block, passage: block.passage }, value, context)];
    const claims =
      named.length === 0 && value.type === 'object'
        ? readBareObject(block, value, values.length === 1, page, context)
        : named;
    if (claims.length > 0 && !isCounterExample(block, block.passage, value.start)) yield* claims;
  }
}

/** The steps of a recipe are checked with the cookbook, which knows more about them. */
function* readFrontMatterSteps(
  { frontMatter, source, isHistory }: Page,
  context: ReadContext,
): Iterable<NameClaim | FieldsClaim> {
  const { root, cookbook } = context.config;
  if (
    !frontMatter?.data.steps ||
    isHistory ||
    (cookbook && isInside(resolve(root, cookbook), resolve(root, source.file)))
  )
    return;
  const value = parseYamlValue(frontMatter.passage.text);
  const block = { type: 'paragraph', passage: frontMatter.passage, start: 0, quoted: false } as const;
  if (value) yield* readValue({ block, passage: block.passage }, value, context);
}

/** Example calls and results, in code blocks, in sentences and in front matter. */
export function* readCalls(page: Page, context: ReadContext): Iterable<NameClaim | FieldsClaim> {
  yield* readFrontMatterSteps(page, context);
  for (let index = 0; index < page.present.length; index += 1) {
    const block = page.present[index]!;
    if (block.type === 'code') yield* readCode(block, page.present.slice(index + 1, index + 3), page, context);
  }
  for (const spot of page.spots.filter(({ block, passage }) => block.type !== 'code' && passage.text.includes('{'))) {
    const { block, passage } = spot;
    for (const value of objectsInText(passage)) {
      if (!isCounterExample(block, passage, value.start)) yield* readValue(spot, value, context);
    }
  }
}

// What shows that a number is meant as the total.
import type { HeldCount } from '../../claims/counts/model.js';
import { anyOf, phrase } from '../../claims/language/patterns.js';
import type { Cue, Mismatch } from '../cue.js';

export type CountCue = Cue<HeldCount>;

export const OFFERS = anyOf('ships?(?: with)?, expos(?:es?|ing), provid(?:es?|ing), offer(?:s|ing)?');
export const HAS = anyOf(`
  has, have, includes?, contains?, registers?, implements?, features, bundles, carries, comes with, there are, returns?
  lists?, loads, access to, (?:catalog|registry|suite|set) of, 共有?, 提供了?, 返回, 包含, 支持
`);

/** Also in the second half of "all 5 packs and 2 pipelines". */
export const OF_ALL = /\b(?:all|total(?: of)?|of (?:the|its|our))\s+(?:\d+ \w+ \(?(?:or|and|\+) )?$/i;
const WHOLE_BEFORE = phrase`(?:\b(?:${OFFERS}(?: up to| the following| exactly)?|full|entire|whole)|全部?|合計)[\s:]*$`;
const WHOLE_AFTER = phrase`^\W{0,3}(?:(?:in )?total|in all|altogether|(?:that )?[\w-]+ ${OFFERS}\W*$)`;

export const saysTotal: CountCue = {
  id: 'says-total',
  effect: 'confirms',
  strength: 'statement',
  reason: 'its words say that it counts them all',
  fires: ({ claim: { form, words, qualifiers, isOfPart } }) =>
    isOfPart ||
    (form === 'label' && qualifiers.length === 0) ||
    OF_ALL.test(words.before) ||
    WHOLE_BEFORE.test(words.before) ||
    WHOLE_AFTER.test(words.after),
  examples: {
    fires: ['It provides 7 tools that fire pots.', 'Two of the 7 tools are slow.', 'Use the 7 tools Acme exposes.'],
    silent: ['It has 3 tools that need a kiln.'],
  },
};

const SERVER_BEFORE = phrase`\bserver[^\w;).]{0,5}(?:(?:with|and its|${HAS}|${OFFERS}) )?$`;
const SERVER_SECTION = /^\W*(?:the )?mcp(?: server| tools| integration| support)?\W*$/i;
const PURPOSE = /^(?:\W*$| (?:to|for|covering|across) )/;

/** Whether the count is said of the server: by its subject, by a label, or as a phrase in the server's own section. */
export function isOfTheServer({ claim: { words }, site: { block } }: Mismatch<HeldCount>): boolean {
  const standsAlone = block.type === 'paragraph' && words.before.trim() === '' && PURPOSE.test(words.after);
  if (standsAlone) return SERVER_SECTION.test(block.heading?.passage.text ?? '');
  return SERVER_BEFORE.test(words.before) && !/^ (?:that|which|whose) /.test(words.after);
}

export const ofTheServer: CountCue = {
  id: 'of-the-server',
  effect: 'confirms',
  strength: 'statement',
  reason: 'it is said of the server',
  fires: isOfTheServer,
  examples: {
    fires: ['- **MCP server**: 2 tools for any client', '## MCP\n\n2 tools to fire a kiln.'],
    silent: [
      'Tests (on a real server); 2 tools excluded',
      '## MCP\n\n2 tools need a kiln.',
      'The server has 2 tools that need a kiln.',
    ],
  },
};

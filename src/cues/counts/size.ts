// What the number itself suggests. A stale total is seldom far from the true one.
import type { HeldCount } from '../../claims/counts/model.js';
import { phrase } from '../../claims/language/patterns.js';
import { project } from '../example-project.js';
import { HAS, isOfTheServer, type CountCue } from './total.js';

export const isNear = ({ value, total }: HeldCount): boolean =>
  value >= total * 0.6 && value <= total + Math.max(3, total / 4);

const HAS_BEFORE = phrase`(?:\b|[^\x00-\x7f]|^)${HAS}[\s:]*(?:the following |exactly |up to )?$`;
const HAS_AFTER = phrase`^\W{0,3}(?:(?:are |is )?(?:available|included|registered|provided|exposed|built in)|ships?|across|(?:out of|in) the box|catalog|registry)\b`;

export const passingRemark: CountCue = {
  id: 'passing-remark',
  effect: 'excuses',
  strength: 'hint',
  reason: 'nothing says that it is the total',
  fires: ({ claim: { token, value, total, words } }) =>
    // Writers spell out the small numbers of a passing remark.
    (value * 2 < total || (value < Math.min(total, 10) && /^\D/.test(token.text))) &&
    !HAS_BEFORE.test(words.before) &&
    !HAS_AFTER.test(words.after),
  examples: {
    fires: ['2 tools deal with heat.', 'Four packs deal with heat.'],
    silent: ['It has 2 tools.', '4 tools cover it all.'],
  },
};

export const smallShare: CountCue = {
  id: 'small-share',
  effect: 'excuses',
  strength: 'statement',
  reason: 'it is too small a share to be meant as the total',
  fires(mismatch) {
    const { value, total, listed, isOfPart } = mismatch.claim;
    const isSmall = value === listed ? value * 2 < total : value < 10 && value * 4 < total;
    return isSmall && !isOfPart && !isOfTheServer(mismatch);
  },
  examples: {
    fires: ['It ships 1 pack.', '# Heat\n\n## Packs (2)\n\n- `kiln.fire`\n- `kiln.cool`'],
    silent: ['The server ships 1 pack.', 'It ships 2 packs.'],
  },
};

export const adjective: CountCue = {
  id: 'adjective',
  effect: 'excuses',
  strength: 'hint',
  reason: 'its adjective may pick out some of them',
  fires: ({ claim }) => claim.qualifiers.length > 0,
  examples: { fires: ['The 3 slow packs.'], silent: ['The 3 typed packs.'] },
};

export const adjectiveAndSize: CountCue = {
  id: 'adjective-and-size',
  effect: 'excuses',
  strength: 'statement',
  reason: 'it has an adjective, and is far from the total',
  fires: ({ claim }) =>
    claim.qualifiers.length > 0 &&
    !claim.isOfPart &&
    !isNear(claim) &&
    (claim.value < claim.total || claim.value > claim.total * 3),
  examples: { fires: ['It provides 2 slow packs.'], silent: ['It provides 4 pottery packs.', 'All 12 studio tools.'] },
};

export const farFromItsList: CountCue = {
  id: 'far-from-its-list',
  effect: 'doubts',
  strength: 'statement',
  reason: 'it is so far from the length of its list that it may count another',
  fires: ({ claim: { form, value, listed = 0 } }) =>
    form === 'group' && (listed >= value * 2 || value >= listed * 2) && Math.abs(value - listed) > 1,
  examples: {
    fires: ['## Kiln packs (6)\n\n- `kiln.fire`\n- `kiln.cool`'],
    silent: ['## Kiln packs (3)\n\n- `kiln.fire`\n- `kiln.cool`'],
  },
};

const withPrompt = (readme: string): Record<string, string> => project(readme, '@mcp.prompt()\ndef plan(): ...');

export const everydayNoun: CountCue = {
  id: 'everyday-noun',
  effect: 'doubts',
  strength: 'statement',
  reason: 'it is far from the total, and its noun has other meanings',
  fires: (mismatch) =>
    /^(?:resources|prompts)$/.test(mismatch.claim.thing) && !isNear(mismatch.claim) && !isOfTheServer(mismatch),
  examples: {
    fires: [withPrompt('The gallery has 40 prompts.')],
    silent: [withPrompt('The server has 40 prompts.'), withPrompt('It has 2 prompts.')],
  },
};

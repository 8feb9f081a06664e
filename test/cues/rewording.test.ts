import fc from 'fast-check';
import { expect, test } from 'vitest';
import { driftIn, judgeText } from '../rules/judge-text.js';

const SEED = 20_261_225;

const WRONG = [
  ['call the `kiln.sweep` pack', 'unknown-name kiln.sweep'],
  ['the `kiln.sweep` pack cleans the kiln', 'unknown-name kiln.sweep'],
  ['you can call `kiln.sweep`', 'unknown-name kiln.sweep'],
  ['the server provides 7 packs', 'stale-count 7'],
  ['you get all 4 packs', 'stale-count 4'],
  ['`kiln.fire` takes a `temperature` parameter', 'unknown-input temperature'],
  ['pass the `temperature` argument to `kiln.fire`', 'unknown-input temperature'],
];

/** Each holds a word that a cue looks for, in a sense that is about today. */
const OPENINGS = [
  ...['', 'Once the door is shut, ', 'To replace an old glaze, ', 'If no shelf is free, ', 'For example, '],
  ...[
    'When a firing was interrupted, ',
    'Instead of a broom, ',
    'For planned firings, ',
    'It does not matter how, but ',
  ],
  ...['After the ash is removed, ', 'Never guess: ', '**Tip:** '],
];
const ENDINGS = [
  ...[
    '',
    ' once it is cold',
    ', which could take a minute',
    ' instead of a broom',
    ', so you no longer need a logbook',
  ],
  ...[' for pots that were previously glazed', ' to see what is planned', ', with firmware 2.4 or later'],
  ...[', and it is used to save time', ' whenever old ash was removed'],
];
const FRAMES = [
  (text) => text,
  (text) => `- ${text}`,
  (text) => `## Before you start\n\n${text}`,
  (text) => `The old way was removed. ${text} More is planned.`,
  (text) => `> [!NOTE]\n> ${text}`,
  (text) => text.replace(/ (?=\w)/g, (space, at) => (at % 5 === 0 ? '\n' : space)),
];
const [wrong, opening, ending, frame] = [WRONG, OPENINGS, ENDINGS, FRAMES].map((list) => fc.constantFrom(...list));

test('a harmless rewording keeps a finding', async () => {
  const property = fc.asyncProperty(wrong, opening, ending, frame, async ([core, finding], before, after, wrap) => {
    const sentence = `${before}${core}${after}.`.replace(/^./, (first) => first.toUpperCase());
    expect(await driftIn(wrap(sentence))).toEqual([finding]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 600 });
});

test('a wrong claim that its place excuses is unchecked, and never dropped', async () => {
  const place = fc.constantFrom('## Roadmap\n\n%', '## Changelog\n\n%', '# RFC 7: Sweeping\n\n%', '~~%~~');
  const property = fc.asyncProperty(wrong, place, async ([core, finding], page) => {
    const verdicts = await judgeText(page.replace('%', core));
    const open = verdicts.filter(({ status }) => status !== 'verified');
    expect(open.map(({ claim }) => claim?.cue && `${claim.rule} ${claim.token}`)).toEqual([finding]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 100 });
});

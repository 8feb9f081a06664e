import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TextFile } from '../../src/base/text-file.js';
import { loadParser } from '../../src/claims/document/markdown.js';
import { readDocument } from '../../src/claims/document/read.js';
import { draftPage } from '../../src/decks/from-docs/drafts.js';
import { parseHtml, slidesIn, textOf } from '../../src/decks/html.js';
import { meaningErrors } from '../../src/decks/meaning.js';
import { splitOverfull } from '../../src/decks/split.js';
import { lines } from '../support/pottery.js';

const KINDS = ['statement', 'bullets', 'steps', 'code', 'table', 'quote'];
const parse = await loadParser();
const read = (text, file = 'a.md') => readDocument(new TextFile(file, text), parse);
const plain = (html) => textOf(parseHtml(html)).replace(/\s+/g, ' ').trim();
const slide = (heading, body, file = 'a.md') =>
  `<section class="slide" data-verbatim><h2>${heading}</h2><div class="body">${body}</div><footer><cite>${file}</cite></footer></section>`;
const errorsOf = (html, page) =>
  meaningErrors(slidesIn(parseHtml(html)), (file) => (file === page.source.file ? page : undefined));

/** The slides that a page gives, each of which must pass validation, also once it is split. */
function draftsOf(text, file) {
  const page = read(text, file);
  const { drafts } = draftPage(page, KINDS);
  const html = drafts.map(({ titles, body }) => slide(titles.join(' '), body, file)).join('');
  expect(
    errorsOf(
      html +
        splitOverfull(html)
          .map(({ replace }) => replace)
          .join(''),
      page,
    ),
  ).toEqual([]);
  return drafts;
}

const slidesFrom = (text, file) =>
  draftsOf(text, file).map(({ titles, body }) => plain(`${titles.slice(1).join(' › ')} | ${body}`));

const COMMAND = 'studio purge --all --force --yes --now';
const PURGE = lines('```sh', COMMAND, '```');
const ADVICE = 'Open the door while the kiln is hot.';
const FILLER = 'The kiln is built of bricks that hold the heat of a firing for most of a day and a night. '.repeat(4);

describe('a passage keeps its labels', () => {
  test.each([
    [
      'a directive',
      `:::danger[Never run this in production]\n\n${PURGE}\n:::`,
      `| Danger: Never run this in production ${COMMAND}`,
    ],
    ['a note with no title', `!!! warning\n\n    ${ADVICE}`, `| Warning ${ADVICE}`],
    ['an alert', `> [!CAUTION]\n> ${ADVICE}`, `| Caution ${ADVICE}`],
    ['every heading', `## What not to do\n\n### Doors\n\n${ADVICE}`, `What not to do › Doors | ${ADVICE}`],
    ['a line in bold', `**Never do this:**\n\n${ADVICE}`, `Never do this | ${ADVICE}`],
    [
      'a summary',
      `<details>\n<summary>Removed in version 2</summary>\n\n${ADVICE}\n\n</details>`,
      `Removed in version 2 | ${ADVICE}`,
    ],
    ['a tab in a note', `!!! danger\n\n    === "Gas"\n\n        ${ADVICE}`, `| Danger › Gas ${ADVICE}`],
    [
      'a tab of MDX',
      `<Tabs>\n<TabItem value="w" label="Windows">\n\n${PURGE}\n</TabItem>\n</Tabs>`,
      `| Windows ${COMMAND}`,
      'a.mdx',
    ],
    ['a note in a step', `1. Wait a day.\n\n   :::danger\n   ${ADVICE}\n   :::`, `| Wait a day. Danger ${ADVICE}`],
    [
      'its check boxes',
      '- [ ] Fires by itself at night\n- [x] Holds the heat',
      '| ☐ Fires by itself at night ☑ Holds the heat',
    ],
    ['a note of reStructuredText', `.. danger:: ${ADVICE}`, `| Danger ${ADVICE}`, 'a.rst'],
  ])('%s', (_, text, expected, file = 'a.md') => {
    expect(slidesFrom(text, file)).toEqual([expected]);
  });

  test('a lead-in heads the lines in bold that follow it', () => {
    const text = lines('Never do these:', '', '**Doors**', '', ADVICE, '', '**Vents**', '', ADVICE);
    expect(slidesFrom(text)).toEqual(['Doors', 'Vents'].map((title) => `Never do these › ${title} | ${ADVICE}`));
  });

  test('a warning stays with the passage that it follows, or both go', () => {
    const warned = (warning) => slidesFrom(`Run:\n\n${PURGE}\n> [!WARNING]\n> ${warning}`);
    expect([warned(FILLER), warned(FILLER.repeat(5))]).toEqual([[`| Run: ${COMMAND} Warning ${FILLER.trim()}`], []]);
  });

  test('no part of a section is shown without the warning that opens it', () => {
    expect(slidesFrom(`.. deprecated:: 2.0\n\n${ADVICE}`, 'a.rst')).toEqual([]);
    expect(slidesFrom(`:::caution\nThis is gone since the second version.\n:::\n\n![](a.png)\n\n${ADVICE}`)).toEqual([
      '| Caution This is gone since the second version.',
    ]);
  });

  test('a list that is split keeps each lead-in above it', () => {
    const [{ body }] = draftsOf(`With gas:\n\nNever:\n\n${`- ${ADVICE}\n`.repeat(8)}`);
    expect(splitOverfull(slide('Kiln', body))[0].replace.match(/With gas:<\/p>\s*<p>Never:/g)).toHaveLength(2);
  });

  test('a list is not split from its warning', () => {
    const [{ body }] = draftsOf(`${`- ${ADVICE}\n`.repeat(8)}\n:::danger\n${ADVICE}\n:::`);
    expect([body.includes('Danger'), splitOverfull(slide('Kiln', body))]).toEqual([true, []]);
  });

  test('or is left out, where only code knows what the label means', () => {
    expect(slidesFrom(`<Beta>\n\n${ADVICE}\n\n</Beta>\n\n## Up to {most}\n\n${ADVICE}`, 'a.mdx')).toEqual([]);
  });
});

describe('a slide is an unbroken run', () => {
  test('an example comes with the whole paragraph before it', () => {
    const paragraph = `${FILLER}It deletes every row written since the snapshot. Run:`;
    expect(slidesFrom(`${paragraph}\n\n${PURGE}`)).toEqual([`| ${paragraph} ${COMMAND}`]);
  });

  test('or not at all', () => {
    const [only, ...others] = slidesFrom(`${FILLER.repeat(3)}It deletes every row. Run:\n\n${PURGE}`);
    expect([`| ${FILLER}`.startsWith(only), others]).toEqual([true, []]);
  });

  test.each([
    [
      'no "it" loses its subject',
      'A kiln holds :count[packs] pots. It cracks them all if the door opens.\n\nIt must then be swept out with a brush.',
      [],
    ],
    ['no slide ends on a lead-in', `${ADVICE} The stages are:\n\n\`\`\`mermaid\ngraph LR\n\`\`\``, [`| ${ADVICE}`]],
    ['nor on one in words', `${ADVICE} The stages are as follows.\n\n![Stages](stages.png)`, [`| ${ADVICE}`]],
    ['a list goes where its lead-in goes', `Never do these :count[packs] things:\n\n- ${ADVICE}`, []],
    ['a sentence goes where its limit goes', `${ADVICE} But only :count[packs] times.`, []],
    [
      'a gap ends the slide',
      `${ADVICE}\n\n![A door](door.png)\n\nClose the door once the pots are out.`,
      [`| ${ADVICE}`, '| Close the door once the pots are out.'],
    ],
  ])('%s', (_, text, expected) => {
    expect(slidesFrom(text)).toEqual(expected);
  });
});

describe('words are shown as the page shows them, or not at all', () => {
  test.each([
    ['The kiln holds up to 10<sup>6</sup> beads of CO<sub>2</sub>.', '10<sup>6</sup> beads of CO<sub>2</sub>.'],
    ['To get a firing back, run restore <name> at once.', 'restore &lt;name&gt; at once'],
    ['A firing is kept for {days} days, and no longer.', 'for {days} days'],
    [
      '窑很热，请不要在烧制的时候打开窑门（很危险），也不要碰窑里的任何东西。',
      '窑很热，请不要在烧制的时候打开窑门（很危险），',
    ],
    [
      'Write `:count[packs]` or `!!! note` to show it on a page.',
      '<code>:count[packs]</code> or <code>!!! note</code>',
    ],
  ])('%s', (text, html) => {
    expect(draftsOf(text).map(({ body }) => body)).toEqual([expect.stringContaining(html)]);
  });

  test.each([
    ['A firing is kept for {days} days, and no longer.', 'a.mdx'],
    ['A firing is kept for <Days /> days, and no longer.', 'a.mdx'],
    ['A firing is kept for $\\frac{a}{2}$ days, and no longer.', 'a.mdx'],
    ['A firing is kept for {{ days }} days, and no longer.', 'a.md'],
    ['::inputs[kiln.fire_with_a_long_enough_name]', 'a.md'],
    ['--8<-- "snippets/how-to-fire-the-kiln.md"', 'a.md'],
    ['!!! note "A title with nothing at all under it"', 'a.md'],
  ])('%s', (text, file) => {
    expect(slidesFrom(text, file)).toEqual([]);
  });
});

describe('validation', () => {
  const page = read(
    lines(
      '## Restore',
      '',
      'It rolls back. It deletes every row. Run:',
      '',
      PURGE,
      ':::danger[Not in production]',
      ADVICE,
      ':::',
    ),
  );

  test.each([
    [
      'a sentence gone from the middle',
      'Kiln Restore',
      `<p>It rolls back. Run:</p><pre>${COMMAND}</pre>`,
      'is no unbroken run',
    ],
    ['half a sentence', 'Kiln Restore', '<p>It rolls back. It deletes</p>', 'is no unbroken run'],
    ['a start in mid-paragraph', 'Kiln Restore', '<p>It deletes every row.</p>', 'is no unbroken run'],
    ['a lead-in at the end', 'Kiln Restore', '<p>It rolls back. It deletes every row. Run:</p>', 'ends on a lead-in'],
    ['a lost lead-in', 'Kiln Restore', `<pre>${COMMAND}</pre>`, 'leaves out "Run:"'],
    ['a lost heading', 'Kiln', '<p>It rolls back.</p>', 'leaves out "Restore"'],
    ['a lost note', 'Kiln Restore', `<p>${ADVICE}</p>`, 'leaves out "Danger: Not in production"'],
    ['a page that is none', 'Kiln Restore', '<p>It rolls back.</p>', 'cites "b.md", which is no readable page', 'b.md'],
  ])('refuses %s', (_, heading, body, message, file = 'a.md') => {
    expect(errorsOf(slide(heading, body, file), page)).toEqual([expect.stringContaining(`Slide 1 ${message}`)]);
  });

  test("lets a model's slide use its own words, but no raw markup", () => {
    const own = (body) => errorsOf(slide('Undo', body).replace(' data-verbatim', ''), page);
    expect([own('<p>Restoring loses rows.</p>'), own('<p>::inputs[kiln.fire]</p>')]).toEqual([
      [],
      [expect.stringContaining('markup raw')],
    ]);
  });

  test('passes whatever the producer makes of any mix of blocks', () => {
    const steps = Array.from({ length: 9 }, (_, index) => `${index + 1}. ${ADVICE}`).join('\n');
    const blocks = [
      ADVICE,
      FILLER,
      PURGE,
      steps,
      'Never do this:',
      'It then cracks.',
      '## Doors',
      '**Old way**',
      ':::danger[Hot]',
      ':::',
      '> Mind the step, and the shelf.',
      '> [!NOTE]\n> Slowly.',
      '![a](a.png)',
      'Wait {days} days.',
      '| A | B |\n|-|-|\n| one | `two` |',
    ];
    let slides = 0;
    const property = fc.property(fc.array(fc.constantFrom(...blocks), { maxLength: 10 }), (page) => {
      slides += draftsOf(page.join('\n\n'), 'a.mdx').length;
    });
    fc.assert(property, { seed: 5, numRuns: 400 });
    expect(slides).toBeGreaterThan(300);
  });
});

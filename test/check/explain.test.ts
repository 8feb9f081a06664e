import { expect, test } from 'vitest';
import { createPottery, lines } from '../support/pottery.js';
import { packdocs } from '../support/project.js';

const root = createPottery({
  'a.md': lines('It ships 7 packs. `kiln.fire` replaces `kiln.bake`.', '', 'Hello.'),
  'b.md': 'It ships 7 packs. <!-- packdocs-ignore stale-count: hosted -->\n',
  'CHANGELOG.md': 'It ships 7 packs.\n',
});
const explained = async (place) => JSON.parse((await packdocs(root, ['explain', place, '--format', 'json'])).stdout);

test('gives each claim on a line with its verdict and its signals', async () => {
  const { claims } = await explained('a.md:1');
  expect(claims.map(({ token, verdict, signals }) => [token, verdict, signals.map(({ cue }) => cue)])).toEqual([
    ['7', 'drifted', ['says-total']],
    ['kiln.fire', 'verified', []],
    ['kiln.bake', 'unchecked', ['gone']],
  ]);
});

test('says in text what a claim was taken for, and how to overrule it', async () => {
  const { stdout, code } = await packdocs(root, ['explain', 'a.md:1:10']);
  expect(code).toBe(0);
  expect(stdout).toContain(
    lines(
      '"7"  error  stale-count',
      '  taken for a count of packs',
      '  for       its words say that it counts them all (says-total, a statement)',
      '  verdict   drifted: There are 5 packs, not 7.',
      '  fix       5',
      '  overrule  If the docs are right, put <!-- packdocs-ignore stale-count: reason --> on this line or the one above.',
    ),
  );
});

test('says why a line has no claim, or why its drift passes', async () => {
  expect((await explained('a.md:3')).note).toBe('No claim was read on this line.');
  expect((await explained('CHANGELOG.md:1')).note).toMatch(/history page/);
  expect((await explained('b.md:1')).claims).toMatchObject([{ acceptedBy: 'a suppression or the config' }]);
});

test('prints a rule with its examples', async () => {
  const { stdout } = await packdocs(root, ['explain', 'stale-count']);
  expect(stdout).toMatch(
    /^stale-count \(error by default\)[^]*Reported: [^]*→ There are 5 packs, not four\.[^]*Accepted: /,
  );
});

test.each([
  ['stale-cuont', 'Did you mean "stale-count"?'],
  ['z.md:1', 'The file z.md does not exist.'],
  ['a.md:99', 'a.md has no line 99'],
])('refuses %s', async (target, cause) => {
  expect(await packdocs(root, ['explain', target])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

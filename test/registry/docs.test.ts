import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProject, writeFiles } from '../support/project.js';
import { inProcess, KILN_DOCS } from './support.js';

const CELADON = 'Celadon turns green\nwhen the oxygen is reduced.';
const PLACE = { file: 'docs/glaze.md', heading: 'Celadon 🍵', line: 9 };

describe('docs.search and docs.read', () => {
  it('give passages with their place, with no config', async () => {
    const { call } = await inProcess(KILN_DOCS);
    expect(await call('docs.search', { query: 'reducing oxygen' })).toEqual({
      results: [{ ...PLACE, kind: 'paragraph', text: CELADON, score: expect.any(Number) }],
      count: 1,
    });
    const page = await call('docs.read', { file: './docs/glaze.md' });
    expect(page).toMatchObject({ file: 'docs/glaze.md', title: 'Glazes', content: KILN_DOCS['docs/glaze.md'] });
    expect(page.passages.map(({ heading, line, kind }) => [heading, line, kind])).toEqual([
      ['Glazes', 5, 'paragraph'],
      ['Celadon 🍵', 9, 'paragraph'],
      ['Celadon 🍵', 12, 'code'],
    ]);
  });

  it('see an edit at once, and get past an unreadable page', async () => {
    const { call, failure, root } = await inProcess(KILN_DOCS);
    expect((await call('docs.search', { query: 'raku' })).results).toEqual([]);
    writeFiles(root, { 'docs/raku.md': '\uFEFF# Fast\r\n\r\nRaku 乐烧很快。\r\n', 'docs/pot.md': Buffer.from([0, 1]) });
    for (const query of ['raku', '乐烧']) {
      expect((await call('docs.search', { query })).results).toMatchObject([
        { file: 'docs/raku.md', line: 3, text: 'Raku 乐烧很快。' },
      ]);
    }
    expect((await failure('docs.read', { file: 'docs/pot.md' })).message).toContain('binary');
  });

  it("follow the config's globs, into plain text and MDX", async () => {
    const { call } = await inProcess({
      ...KILN_DOCS,
      'packdocs.config.yaml': 'docs: [manual]',
      'manual/a.txt': 'One.\n\nA kiln\nis hot.\n',
      'manual/b.mdx': '<Tip>\n\nVent the kiln.\n\n</Tip>\n',
    });
    const { results } = await call('docs.search', { query: 'kiln' });
    expect(results.map(({ text }) => text).sort()).toEqual(['A kiln\nis hot.', 'Vent the kiln.']);
  });

  it('find the piece of a long table that matters', async () => {
    const rows = Array.from({ length: 2000 }, (_, row) => `| ${row === 1500 ? 'tenmoku' : 'clay'} | ${row} |\n`);
    const { call } = await inProcess({ 'README.md': `| Glaze | Row |\n|-|-|\n${rows.join('')}` });
    const [{ line, text }] = (await call('docs.search', { query: 'tenmoku' })).results;
    expect(text.length).toBeLessThanOrEqual(4000);
    expect(line + text.split('\n').indexOf('| tenmoku | 1500 |')).toBe(1503);
  });

  it('read nothing but docs, and follow no link out of the root', async () => {
    const outside = join(createProject({ 'private.md': 'Hidden porcelain.' }), 'private.md');
    const { call, failure, root } = await inProcess({ ...KILN_DOCS, '.env': 'KEY=porcelain' });
    symlinkSync(outside, join(root, 'docs/link.md'));
    for (const file of [outside, '../x.md', 'docs/link.md']) {
      expect((await failure('docs.read', { file })).code).toBe('invalid_input');
      expect((await failure('docs.check', { files: [file] })).code).toBe('invalid_input');
    }
    expect((await failure('docs.read', { file: '.env' })).code).toBe('not_found');
    expect((await call('docs.search', { query: 'porcelain' })).results).toEqual([]);
  });
});

describe('content.ground and its audit', () => {
  it('cite the claims that the docs hold, and list the rest', async () => {
    const { call } = await inProcess(KILN_DOCS);
    const text =
      '# Notes\n\nWith reduced oxygen, e.g. smoke, celadon\nturns green. The kiln sings opera nightly!\n\n- kiln.fire fires clay pots\n';
    const grounding = await call('content.ground', { text, min_score: 0.6 });
    expect(grounding).toEqual({
      citations: [
        { claim: 'With reduced oxygen, e.g. smoke, celadon turns green.', ...PLACE, passage: CELADON, score: 0.63 },
        expect.objectContaining({ claim: 'kiln.fire fires clay pots', file: 'README.md', line: 3, score: 1 }),
      ],
      ungrounded: ['The kiln sings opera nightly!'],
      all_grounded: false,
      grounded_text:
        text.replace('green.', 'green.[^doc-1]').replace('pots', 'pots[^doc-2]') +
        '\n[^doc-1]: docs/glaze.md, line 9\n[^doc-2]: README.md, line 3\n',
      summary: '2 of 3 claims cited; 1 with no source',
    });
    expect((await call('content.verify_grounded', { expected: grounding.citations })).summary).toBe(
      '2 of 2 claimed citations verified; 0 missing',
    );
  });

  it('refuse a text with no claim, which would pass as grounded', async () => {
    const { failure } = await inProcess(KILN_DOCS);
    expect((await failure('content.ground', { text: '# Only a heading' })).code).toBe('invalid_input');
  });

  it('verify a passage wherever it now stands, and nothing else', async () => {
    const { call } = await inProcess({ ...KILN_DOCS, '.env': 'KEY=porcelain' });
    const { file } = PLACE;
    const wrong = [
      { file, passage: 'Celadon turns blue' },
      { file, passage: '' },
      { file: 'README.md', passage: CELADON },
      { file: '.env', passage: 'KEY=p' },
      { file: '../x.md', passage: 'x' },
    ];
    const audit = await call('content.verify_grounded', {
      expected: [{ file, text: 'when  the oxygen', line: 1 }, ...wrong],
    });
    expect(audit.verified).toEqual([{ file, passage: 'when  the oxygen', line: 10 }]);
    expect(audit.missing).toMatchObject(wrong);
  });
});

describe('docs.check', () => {
  const server = { command: [process.execPath, '-e', 'fs.writeFileSync("started", "")'] };

  it('reports drift as a result, and sees it mended', async () => {
    const { call, root } = await inProcess({
      'packdocs.config.json': { snapshot: 'tools.json', reference: 'generated', server },
      'tools.json': {
        tools: [
          { name: 'kiln.fire', inputSchema: {} },
          { name: 'kiln.cool', inputSchema: {} },
        ],
      },
      'README.md': '# Kiln\n\nThis server has 3 tools.\n',
    });
    expect(await call('docs.check')).toMatchObject({
      ok: false,
      findings: [{ rule: 'stale-count', file: 'README.md', line: 3, token: '3' }],
    });
    writeFiles(root, { 'README.md': '# Kiln\n\nThis server has 2 tools.\n' });
    expect(await call('docs.check', { files: ['README.md'] })).toMatchObject({ ok: true, findings: [] });
    expect(existsSync(join(root, 'started'))).toBe(false);
  });

  it('starts no server, even where that is the only catalog', async () => {
    const { failure, root } = await inProcess({ ...KILN_DOCS, 'packdocs.config.json': { server } });
    expect(await failure('docs.check')).toEqual({
      code: 'check_failed',
      message: expect.stringContaining('never starts'),
    });
    expect(existsSync(join(root, 'started'))).toBe(false);
  });

  it('fails where there is nothing to check against', async () => {
    const { failure } = await inProcess(KILN_DOCS);
    expect((await failure('docs.check')).code).toBe('check_failed');
  });
});

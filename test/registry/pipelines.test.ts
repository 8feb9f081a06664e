import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readStarters } from '../../src/registry/pipelines/starters.js';
import { createPottery } from '../support/pottery.js';
import { createProject, REPO } from '../support/project.js';
import { inProcess, KILN_DOCS, SAVE_AND_AUDIT, stalledPipeline, statuses } from './support.js';

const [SAVE, AUDIT] = SAVE_AND_AUDIT.steps;

describe('stored pipelines', () => {
  it.each([
    ['a later step', [AUDIT, SAVE], 'runs later'],
    ['an unknown pack', [{ id: 'a', pack: 'artifact.putt' }], 'Did you mean "artifact.put"?'],
    ['a tool', [{ id: 'a', pack: 'pipeline-list' }], 'cannot be a step'],
    ['a missing session', [{ id: 'a', pack: 'fs.read', input: { path: 'x' } }], '_session_id'],
    ['an undeclared input', [{ ...SAVE, input: { content: '${{ inputs.other }}' } }], '"other"'],
    ['no steps', [], 'at least one step'],
  ])('refuse %s', async (_what, steps, words) => {
    const { failure } = await inProcess();
    expect(await failure('pipeline-create', { ...SAVE_AND_AUDIT, steps })).toEqual({
      code: 'invalid_input',
      message: expect.stringContaining(words),
    });
  });

  it('hold an output to matchers', async () => {
    const { start, finished } = await inProcess();
    const steps = [{ ...SAVE, expect: { size: { $min: 1, $max: 4 }, artifact_key: { $matches: 'note\\.md$' } } }];
    const errorWith = async (note) =>
      (await finished((await start({ ...SAVE_AND_AUDIT, steps }, { note })).run_id)).error;
    expect(await errorWith('clay')).toBeUndefined();
    expect((await errorWith('glaze')).message).toBe('Expected "size" to be at most 4, but it is 5.');
  });

  it('name the steps whose result is bad news, though the run succeeds', async () => {
    const { call, start, finished } = await inProcess(KILN_DOCS);
    const steps = [
      { id: 'cited', pack: 'content.ground', input: { text: 'The kiln fires clay pots.' } },
      { id: 'uncited', pack: 'content.ground', input: { text: 'Dolphins deliver parcels.' } },
      { id: 'quoted', pack: 'artifact.put', input: { content: '{"ok":false}' } },
      { id: 'audit', pack: 'artifact.verify_manifest', input: { expected: ['a/b'] } },
      { id: 'deck', pack: 'deck.validate', input: { html: '<p>' } },
    ];
    const expected = { status: 'succeeded', flagged_steps: ['uncited', 'audit', 'deck'] };
    expect(await finished((await start({ name: 'x', steps })).run_id)).toMatchObject(expected);
    expect((await call('pipeline-run-list')).runs).toMatchObject([expected]);
  });

  it('hold inputs to their schemas before a run starts', async () => {
    const { call, failure } = await inProcess();
    const { id } = await call('pipeline-create', SAVE_AND_AUDIT);
    expect((await failure('pipeline-run', { id, inputs: { file_name: 'a' } })).message).toBe(
      'The pipeline has no input "file_name". Did you mean "filename"? The input "note" is required.',
    );
    expect((await failure('pipeline-run', { id, inputs: { note: 1 } })).message).toBe(
      'The input "note" must be string.',
    );
    expect((await call('pipeline-get', { id })).runs).toEqual([]);
  });

  it('fail at a reference that does not resolve, and at a gate', async () => {
    const { call, start, finished } = await inProcess();
    const unresolved = await finished((await start({ name: 'x', steps: [SAVE, AUDIT] })).run_id);
    expect(statuses(unresolved)).toEqual(['failed', 'failed', 'skipped']);
    expect(unresolved.error).toEqual({ code: 'unresolved_reference', message: expect.stringContaining('inputs.note') });
    const { run_id } = await start({ name: 'x', steps: [{ ...AUDIT, input: { expected: ['a/b'] } }] });
    expect((await finished(run_id)).steps).toMatchObject([
      { error: { code: 'expectation_failed' }, output: { all_present: false } },
    ]);
    expect((await call('pipeline.verify_completed', { expected: [run_id] })).missing).toEqual([
      { run_id, reason: "The run's status is failed, not succeeded." },
    ]);
  });

  it('stop the work of a cancelled run', async () => {
    const { call, start, data } = await inProcess();
    const { definition, stalled, hungUp } = await stalledPipeline();
    const { run_id } = await start(definition);
    await stalled;
    expect((await call('pipeline.verify_completed', { expected: [run_id] })).all_present).toBe(false);
    expect(statuses(await call('pipeline-cancel', { run_id }))).toEqual([
      'cancelled',
      'succeeded',
      'cancelled',
      'skipped',
    ]);
    await hungUp;
    expect((await call('artifact.list')).count).toBe(1);
    expect(readdirSync(join(data, 'locks'))).toEqual([]);
  });

  it("cancel another server's run before its next step", async () => {
    const owner = await inProcess();
    const other = await inProcess({}, { root: owner.root });
    const { definition, stalled, release } = await stalledPipeline();
    const { run_id } = await owner.start(definition);
    await stalled;
    const cancelled = await other.call('pipeline-cancel', { run_id });
    await release();
    await expect.poll(() => readdirSync(join(owner.data, 'locks')), { timeout: 60_000 }).toEqual([]);
    expect(cancelled.status).toBe('cancelled');
    expect(await owner.finished(run_id)).toEqual(cancelled);
    expect((await owner.call('artifact.list')).count).toBe(1);
  });

  it('fail alone where the data folder cannot be made', async () => {
    const { failure, call } = await inProcess({ '.packdocs': 'a file', 'README.md': 'Clay.' });
    expect((await failure('pipeline-list')).code).toBe('store_failed');
    expect((await call('docs.search', { query: 'clay' })).count).toBe(1);
  });
});

describe('starters', () => {
  it('are the recipes of the cookbook, and cover every pack', async () => {
    const { call, registry } = await inProcess();
    const { pipelines } = await call('pipeline-list');
    const slugs = readdirSync(join(REPO, 'cookbook')).map((file) => `builtin.${file.replace(/\.md$/, '')}`);
    expect(pipelines.map(({ id }) => id).sort()).toEqual(slugs.sort());
    const used = new Set(pipelines.flatMap(({ steps }) => steps.map(({ pack }) => pack)));
    const packs = registry.tools.filter(({ _meta }) => _meta['packdocs/pack'].kind === 'pack');
    expect(packs.map(({ name }) => name).filter((name) => !used.has(name))).toEqual([]);
  });

  const sections = ['Loading', 'Heating', 'Soaking', 'Cooling', 'Unloading'].map(
    (stage) =>
      `## ${stage} the kiln\n\n${stage} is a stage of firing that takes two hours. Watch the kiln all through ${stage.toLowerCase()}.\n`,
  );
  it.each([
    ['this project', () => REPO],
    [
      'another',
      () =>
        createPottery({ 'README.md': `# Firing the kiln\n\nFiring turns clay into stone.\n\n${sections.join('\n')}` }),
    ],
  ])('run on their examples in %s', async (_where, root) => {
    const { call, finished } = await inProcess({}, { root: root(), data: createProject(), offline: true });
    const { pipelines } = await call('pipeline-list');
    for (const { id, inputs: schemas } of pipelines) {
      const inputs = Object.fromEntries(
        Object.entries(schemas).map(([name, schema]) => [name, schema.example ?? schema.default]),
      );
      const { status, error } = await finished((await call('pipeline-run', { id, inputs })).run_id);
      expect({ id, status, error }).toEqual({ id, status: 'succeeded' });
    }
  });

  it('are read-only', async () => {
    const { failure } = await inProcess();
    expect(await failure('pipeline-delete', { id: 'builtin.save-and-prove' })).toEqual({
      code: 'invalid_input',
      message: expect.stringContaining('read-only'),
    });
  });

  it('are skipped with a notice where a pack is absent', () => {
    const notices = [];
    const starters = readStarters([{ name: 'pipeline.verify_completed' }], (notice) => notices.push(notice));
    const ids = starters.map(({ id }) => id);
    expect(ids).toContain('builtin.catch-an-invented-run');
    expect(ids).not.toContain('builtin.save-and-prove');
    expect(notices).toContain('Skipping the starter builtin.save-and-prove: this server has no artifact.put.');
  });
});

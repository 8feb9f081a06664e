import { describe, expect, test } from 'vitest';
import { check } from '../../src/check/check.js';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { RULES } from '../../src/rules/index.js';
import { createProject } from '../support/project.js';

describe.each(RULES)('$id', ({ id, examples }) => {
  test('has a good and a bad example', () => {
    expect(new Set(examples.map(({ messages }) => messages.length > 0))).toEqual(new Set([true, false]));
  });

  test.for(examples.filter(({ live }) => !live))('$title', async ({ files, config, messages }) => {
    const root = createProject({ 'catalog.json': EXAMPLE_CATALOG, 'README.md': '', ...files });
    const { findings } = await check({ root, config: { snapshot: 'catalog.json', ...config } });
    expect(findings.filter(({ rule }) => rule === id).map(({ message }) => message)).toEqual(messages);
  });
});

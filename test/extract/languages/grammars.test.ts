import { expect, test, vi } from 'vitest';
import { Language } from 'web-tree-sitter';
import { loadCatalog } from '../../../src/index.js';
import { createProject } from '../../support/project.js';

test('a grammar is loaded only when its language is met', async () => {
  const load = vi.spyOn(Language, 'load');
  const go = { 'a.go': 'package a\n\nvar T = mcp.NewTool("fire")\n' };
  await loadCatalog({ root: createProject(go) });
  expect(load).toHaveBeenCalledTimes(1);
  await loadCatalog({ root: createProject({ ...go, 'lib.rs': 'impl Kiln { #[tool] fn cool(&self) {} }' }) });
  expect(load).toHaveBeenCalledTimes(2);
});

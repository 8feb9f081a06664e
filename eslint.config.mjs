import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of src/, from the top down. A folder imports from its own row and the rows below. */
const LAYERS = [
  ['cli'],
  ['lsp'],
  ['registry', 'init'],
  ['check', 'decks'],
  ['rules', 'report', 'generate'],
  ['weigh'],
  ['cues'],
  ['claims', 'recipes', 'extract', 'mcp'],
  ['pipelines'],
  ['catalog', 'config', 'verdicts', 'cache'],
  ['base'],
];

const SITE_ONLY = {
  regex: '^(@docusaurus/|@theme/|react($|/|-dom))|^(\\.\\./)+(plugins|site)/',
  message: 'The CLI must run without Docusaurus and React.',
};

const NO_CUES = {
  regex: '^(\\.\\./)+cues/',
  message: 'Only src/weigh asks the cues: see docs/architecture.md.',
};

/** What these folders find out is cached, with all that they ask of src/base. */
const CACHED = ['rules', 'weigh', 'cues', 'claims', 'extract', 'catalog'];
const NO_DISK = {
  regex: '^node:(fs|child_process)|^tinyglobby$',
  allowImportNames: ['escapePath'],
  message: 'Read through src/base, so that the cache sees it: see docs/architecture.md.',
};

const oneWayImports = LAYERS.map((folders, depth) => {
  const above = LAYERS.slice(0, depth).flat();
  const upward = {
    regex: `^(\\.\\./)+(${above.join('|')})/`,
    message: 'Imports point one way: see docs/architecture.md.',
  };
  return folders.map((folder) => {
    const patterns = [
      SITE_ONLY,
      depth > 0 && upward,
      folder !== 'weigh' && NO_CUES,
      CACHED.includes(folder) && NO_DISK,
    ];
    return {
      files: [`src/${folder}/**`],
      rules: { 'no-restricted-imports': ['error', { patterns: patterns.filter(Boolean) }] },
    };
  });
});

export default defineConfig(
  { ignores: ['dist', 'build', 'output', '.docusaurus', 'test/fixtures/dialects'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{src,plugins}/**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  oneWayImports,
  // The grammars are a part of the build, and not of a project.
  { files: ['src/extract/languages/load.ts'], rules: { 'no-restricted-imports': 'off' } },
);

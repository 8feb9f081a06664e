// Builds dist/: the library and plugins from tsc, the files that tsc does not copy, and the command line as a bundle.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { bundleCli } from './bundle-cli.js';

const require = createRequire(import.meta.url);
const GRAMMARS = {
  '@tree-sitter-grammars/tree-sitter-kotlin': ['kotlin'],
  'tree-sitter-c-sharp': ['c_sharp'],
  'tree-sitter-go': ['go'],
  'tree-sitter-java': ['java'],
  'tree-sitter-python': ['python'],
  'tree-sitter-rust': ['rust'],
  'tree-sitter-typescript': ['typescript', 'tsx'],
};

if (!process.argv.includes('--cli-only')) {
  execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '-p', 'tsconfig.build.json'], {
    stdio: 'inherit',
  });
}
mkdirSync('dist', { recursive: true });
writeFileSync('dist/package.json', '{ "type": "module" }\n');

for (const asset of globSync('{src,plugins}/**/*.{css,html,svg,cjs}', { ignore: 'src/site/**' })) {
  cpSync(asset, join('dist', asset));
}

for (const [grammarPackage, languages] of Object.entries(GRAMMARS)) {
  const folder = dirname(require.resolve(`${grammarPackage}/package.json`));
  cpSync(join(folder, 'LICENSE'), `dist/grammars/${basename(grammarPackage)}.LICENSE`);
  for (const language of languages)
    cpSync(join(folder, `tree-sitter-${language}.wasm`), `dist/grammars/${language.replace('_', '')}.wasm`);
}

await bundleCli();

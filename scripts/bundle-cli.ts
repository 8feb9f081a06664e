// Node takes longer to find and link some hundreds of modules than a small check takes to run.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { build, type BuildOptions } from 'rolldown';
import { digestOf } from '../src/base/digest.js';
import { packageManifest } from '../src/base/package-root.js';

const require = createRequire(import.meta.url);

const OUT = 'dist/cli';

/** Every check loads these. satteri finds its binary only from where it is installed, and the others load when used. */
const BUNDLED = [
  '@exodus/bytes',
  'commander',
  'entities',
  'fastest-levenshtein',
  'gray-matter',
  'ignore',
  'jsonc-parser',
  'parse5',
  'picomatch',
  'shell-quote',
  'smol-toml',
  'tinyglobby',
  'web-tree-sitter',
  'yaml',
  'zod',
];

/** What a check loads, in order. Each stage is one file, which takes in all that it imports and no earlier one has. */
const STAGES = {
  program: ['src/cli/program.ts'],
  project: ['src/check/project.ts'],
  detect: ['src/check/detect/index.ts'],
  check: ['src/check/check.ts', 'src/rules/open-docs.ts', 'src/report/text.ts'],
};

// Its other build makes the thread start Node's loader of ES modules.
const COMMONJS_BUILD = { 'web-tree-sitter': require.resolve('web-tree-sitter') };

// js-yaml, which gray-matter brings, does without it. It serves only YAML that holds JavaScript.
const LEFT_OUT = { esprima: false } as const;

const endsWith = (id: string, path: string): boolean => id.replaceAll('\\', '/').endsWith(`/${path}`);

async function bundle(input: Record<string, string>, output: BuildOptions['output']): Promise<string[]> {
  const unbundled = Object.keys(packageManifest().dependencies).filter((name) => !BUNDLED.includes(name));
  const { output: files } = await build({
    input,
    platform: 'node',
    external: (id) => unbundled.some((name) => `${id}/`.startsWith(`${name}/`)),
    resolve: { mainFields: ['module', 'main'], alias: { ...COMMONJS_BUILD, ...LEFT_OUT } },
    transform: { target: 'node20.19' },
    preserveEntrySignatures: false,
    checks: { eval: false },
    // One character outside ASCII makes V8 decode and scan a whole file slowly.
    output: { dir: OUT, charset: 'ascii', comments: { jsdoc: false, annotation: false }, ...output },
  });
  return files.flatMap((file) => (file.type === 'chunk' ? file.moduleIds.filter((id) => isAbsolute(id)) : []));
}

function licencesOf(modules: string[]): string {
  const folders = new Set(
    modules.flatMap((id) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/')) ?? []),
  );
  const texts = [...folders].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, file), 'utf8')}`),
  );
  return texts.join('\n\n');
}

export async function bundleCli(): Promise<void> {
  rmSync(OUT, { recursive: true, force: true });
  const groups = Object.entries(STAGES).map(([name, paths]) => ({
    name,
    test: (id: string) => paths.some((path) => endsWith(id, path)),
  }));
  const modules = await Promise.all([
    bundle({ main: 'src/cli/main.ts' }, { codeSplitting: { groups } }),
    bundle(
      { 'extract-worker': 'src/cli/extract-worker.ts' },
      { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
    ),
  ]);
  const runtime = 'web-tree-sitter.wasm';
  cpSync(require.resolve(`web-tree-sitter/${runtime}`), join(OUT, runtime));
  writeFileSync(join(OUT, 'LICENSES.txt'), licencesOf(modules.flat()));
  // Two commits may have one version, and must not share a cache.
  const contents = readdirSync(OUT).map((file) => digestOf(readFileSync(join(OUT, file))));
  writeFileSync(join(OUT, 'BUILD'), digestOf([contents, packageManifest()]));
}

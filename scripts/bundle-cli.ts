// Node takes longer to find and link some hundreds of modules than a small check takes to run.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'rolldown';
import { packageManifest } from '../src/base/package-root.js';

const require = createRequire(import.meta.url);

const OUT = 'dist/cli';

/** Every check loads these. The other dependencies load only when they are used. */
const BUNDLED = [
  ...['commander', 'fastest-levenshtein', 'jsonc-parser', 'picomatch', 'satteri', 'tinyglobby', 'web-tree-sitter'],
  ...['yaml', 'zod'],
];

/** What a check loads, in order. Each stage is one file, which takes in all that it imports and no earlier one has. */
const STAGES = {
  program: ['src/cli/program.ts'],
  project: ['src/check/project.ts'],
  parser: ['satteri/dist/index.js'],
  check: ['src/check/check.ts', 'src/rules/open-docs.ts', 'src/report/text.ts'],
};

const FASTER_BUILDS = {
  // Its other build makes the thread start Node's loader of ES modules.
  'web-tree-sitter': require.resolve('web-tree-sitter'),
  // Its build for Node looks in the environment at every token.
  yaml: join(require.resolve('yaml/package.json'), '../browser/index.js'),
};

const endsWith = (id: string, path: string): boolean => id.replaceAll('\\', '/').endsWith(`/${path}`);

/** Lines of dependencies that look for something beside their own file, which a bundle does not have. */
const PATCHES = [
  // satteri's binary is a dependency of satteri, and is found only from where that is installed.
  [
    'satteri/index.js',
    'createRequire(import.meta.url)',
    "createRequire(createRequire(import.meta.url).resolve('satteri'))",
  ],
  // fdir would load a second copy of picomatch, for a feature that tinyglobby does not use.
  ['fdir/dist/index.mjs', '__require.resolve("picomatch");\n\tpm = __require("picomatch");', ''],
] as const;

const patchDependencies: Plugin = {
  name: 'patch-dependencies',
  transform(code, id) {
    const [path, written, patched] = PATCHES.find(([file]) => endsWith(id, file)) ?? [];
    if (path && !code.includes(written!)) this.error(`${path} has changed, and its patch no longer applies.`);
    return path && code.replace(written!, patched!);
  },
};

async function bundle(input: Record<string, string>, output: BuildOptions['output']): Promise<string[]> {
  const unbundled = Object.keys(packageManifest().dependencies).filter((name) => !BUNDLED.includes(name));
  const { output: files } = await build({
    input,
    platform: 'node',
    external: (id) => unbundled.some((name) => `${id}/`.startsWith(`${name}/`)),
    resolve: { mainFields: ['module', 'main'], alias: FASTER_BUILDS },
    transform: { target: 'node20.19' },
    preserveEntrySignatures: false,
    checks: { eval: false },
    plugins: [patchDependencies],
    // One character outside ASCII makes V8 decode and scan a whole file slowly.
    output: { dir: OUT, charset: 'ascii', comments: { jsdoc: false, annotation: false }, ...output },
  });
  return files.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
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
}

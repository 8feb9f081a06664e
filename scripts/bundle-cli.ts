import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { packageManifest } from '../src/base/package-root.js';

const OUT = 'dist/cli';

/** Every check loads these, and each is many files. The others are native, or load only when they are used. */
const BUNDLED = ['commander', 'fastest-levenshtein', 'gray-matter', 'picomatch', 'tinyglobby', 'yaml', 'zod'];

// Some of them are CommonJS, and ask for Node's modules with `require`.
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

function licencesOf({ inputs }: Metafile): string {
  const folders = new Set(
    Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
  const texts = [...folders].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, file), 'utf8')}`),
  );
  return texts.join('\n\n');
}

/** Node takes longer to find and link some hundreds of modules than a small check takes to run. */
export async function bundleCli(): Promise<void> {
  rmSync(OUT, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: { main: 'src/cli/main.ts', 'extract-worker': 'src/extract/thread/worker.ts' },
    outdir: OUT,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(packageManifest().dependencies).filter((name) => !BUNDLED.includes(name)),
    banner: { js: REQUIRE },
    metafile: true,
  });
  writeFileSync(join(OUT, 'LICENSES.txt'), licencesOf(metafile));
}

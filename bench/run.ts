import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { findFiles } from '../src/base/globs.js';
import { packagePath } from '../src/base/package-root.js';
import { withScratchFolder } from '../src/base/scratch.js';
import { resolveConfig } from '../src/check/project.js';
import { generateProject, type Size } from './generate.js';
import { peakMegabytes, sideBySide, type Job } from './measure.js';
import { profileSiteBuild } from './site.js';

const BIN = packagePath('bin/packdocs.mjs');
const SMALL = { packs: 65, pages: 230 };
const LARGE = { packs: 650, pages: 2300 };

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { config: { type: 'string' }, only: { type: 'string' } },
});

function show(what: string, value: number, target: number, detail = ''): void {
  const figure = value.toFixed(value < 100 ? 2 : 0).padStart(6);
  console.log(
    `${what.padEnd(44)}${figure}  at most ${String(target).padEnd(5)}${value <= target ? 'met   ' : 'MISSED'}  ${detail}`,
  );
  if (!(value <= target)) process.exitCode = 1;
}

function showRatio(what: string, [ours, theirs]: [number, number], target: number): void {
  show(what, ours / theirs, target, `${ours.toFixed(2)} s to ${theirs.toFixed(2)} s`);
}

function checkJob(root: string, config?: string): Job {
  return {
    args: [BIN, 'check', '--root', root, ...(config ? ['--config', config] : [])],
    cwd: root,
    exitCodes: [0, 1],
  };
}

function generated(scratch: string, size: Size): string {
  const root = join(scratch, `packs-${size.packs}`);
  generateProject(root, size);
  return root;
}

async function againstTheLinter(scratch: string): Promise<void> {
  const root = positionals[0] ? resolve(positionals[0]) : generated(scratch, SMALL);
  const config = flags.config && resolve(flags.config);
  const markdown = findFiles(root, (await resolveConfig({ root, config })).docs).filter((file) => file.endsWith('.md'));
  const preset = packagePath('node_modules/remark-preset-lint-recommended/index.js');
  const lint = [
    packagePath('node_modules/remark-cli/cli.js'),
    '--no-config',
    '--no-ignore',
    '--no-stdout',
    '--quiet',
    '--use',
    preset,
  ];
  showRatio(
    'check, to remark-cli linting the same pages',
    sideBySide(checkJob(root, config), { args: [...lint, ...markdown], cwd: root }, 7),
    0.33,
  );
  show('check, peak MB', peakMegabytes(checkJob(root, config)), 300);
}

function atTenTimesTheSize(scratch: string): void {
  const [large, small] = [checkJob(generated(scratch, LARGE)), checkJob(generated(scratch, SMALL))];
  showRatio('ten times the packs and pages, to once', sideBySide(large, small, 3), 11);
  show('ten times the packs and pages, peak MB', peakMegabytes(large), 1000);
}

function oneRecipe(): void {
  const cwd = packagePath();
  const [recipe] = findFiles(cwd, ['cookbook/*.md', '!cookbook/README.md']);
  showRatio(
    'checking one recipe, to node -e 0',
    sideBySide({ args: [BIN, 'check', recipe!], cwd }, { args: ['-e', '0'], cwd }, 15),
    10,
  );
}

function siteBuild(scratch: string, size: Size): void {
  showRatio(`our work, to a site build of ${size.packs} packs`, profileSiteBuild(generated(scratch, size)), 0.15);
}

const BENCHMARKS: Record<string, (scratch: string) => void | Promise<void>> = {
  lint: againstTheLinter,
  scale: atTenTimesTheSize,
  recipe: oneRecipe,
  site: (scratch) => siteBuild(scratch, SMALL),
  'large-site': (scratch) => siteBuild(scratch, { packs: LARGE.packs, pages: LARGE.packs }),
};

const chosen = flags.only?.split(',') ?? (positionals[0] ? ['lint'] : Object.keys(BENCHMARKS));
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
for (const name of chosen) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark)
    throw new Error(`There is no benchmark "${name}". Choose from ${Object.keys(BENCHMARKS).join(', ')}.`);
  await withScratchFolder(async (scratch) => benchmark(scratch));
}

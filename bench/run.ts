import { cpSync, rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { findFiles } from '../src/base/globs.js';
import { packagePath } from '../src/base/package-root.js';
import { withScratchFolder } from '../src/base/scratch.js';
import { resolveConfig } from '../src/check/project.js';
import { generateProject, type Size } from './generate.js';
import { BIN, checkAfterEdit, coldCheck, remarkLint, rumdlLint, type Subject } from './jobs.js';
import { timeKeystrokes } from './keystroke.js';
import { peakMegabytes, runOnce, sideBySide, type Job } from './measure.js';
import { profileSiteBuild } from './site.js';

const ROUNDS = 7;
const SMALL = { packs: 65, pages: 230 };
const LARGE = { packs: 650, pages: 2300 };

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { config: { type: 'string' }, only: { type: 'string' } },
});

function show(what: string, value: number, target: number | undefined, detail = ''): void {
  const isMet = target === undefined || value <= target;
  const figure = value.toFixed(value < 100 ? 2 : 0).padStart(6);
  const verdict = target === undefined ? '' : `at most ${String(target).padEnd(5)}${isMet ? 'met' : 'MISSED'}`;
  console.log(`${what.padEnd(48)}${figure}  ${verdict.padEnd(21)}${detail}`);
  if (!isMet) process.exitCode = 1;
}

function showRatio(what: string, [ours, theirs]: readonly [number, number], target?: number): void {
  show(what, ours / theirs, target, `${ours.toFixed(3)} s to ${theirs.toFixed(3)} s`);
}

function generated(scratch: string, size: Size): string {
  const root = join(scratch, Object.values(size).join('-'));
  generateProject(root, size);
  return root;
}

/** A copy of the project that was named, since the benchmark edits it; or else a generated one. */
function subjectIn(scratch: string): Subject {
  if (!positionals[0]) return { root: generated(scratch, SMALL) };
  const root = join(scratch, 'project');
  cpSync(positionals[0], root, { recursive: true, verbatimSymlinks: true });
  return { root, config: flags.config && resolve(flags.config) };
}

async function againstTheLinters(scratch: string): Promise<void> {
  const subject = subjectIn(scratch);
  const { root } = subject;
  const pages = findFiles(root, (await resolveConfig(subject)).docs).filter((file) => file.endsWith('.md'));
  const edited = Array.from({ length: ROUNDS }, (_, index) => pages[Math.floor((index * pages.length) / ROUNDS)]!);
  const afterEdit = checkAfterEdit(subject, edited, scratch);
  runOnce(afterEdit);
  const jobs = [
    coldCheck(subject, scratch),
    afterEdit,
    remarkLint(root, pages),
    rumdlLint(root, pages, scratch),
  ] as const;
  const [cold, warm, remark, rumdl] = sideBySide(jobs, ROUNDS);
  showRatio('a check after an edit, to remark-cli', [warm, remark], 0.12);
  showRatio('a cold check, to remark-cli', [cold, remark], 0.4);
  showRatio('a check after an edit, to rumdl', [warm, rumdl]);
  showRatio('a cold check, to rumdl', [cold, rumdl]);
  show('a cold check, peak MB', peakMegabytes(coldCheck(subject, scratch)), 300);
  showRatio('a keystroke, to a cold check', [await timeKeystrokes(subject, edited, scratch), cold], 0.1);
}

function withNoConfig(scratch: string): void {
  const { root } = subjectIn(scratch);
  const [written, config] = [join(root, 'packdocs.config.yaml'), join(scratch, 'packdocs.config.yaml')];
  rmSync(written, { force: true });
  runOnce({ args: [BIN, 'init'], cwd: root });
  cpSync(written, config);
  rmSync(written);
  const jobs = [coldCheck({ root }, scratch), coldCheck({ root, config }, scratch)] as const;
  showRatio("a check with no config, to one with init's", sideBySide(jobs, ROUNDS), 1.3);
}

function atTenTimesTheSize(scratch: string): void {
  const check = (size: Size): Job => coldCheck({ root: generated(scratch, size) }, scratch);
  const pairs: [string, Size, Size][] = [
    ['packs', { ...SMALL, packs: LARGE.packs }, SMALL],
    ['pages', { ...SMALL, pages: LARGE.pages }, SMALL],
    ['packs and pages', LARGE, SMALL],
    ['servers', { packs: 20, pages: 30, servers: 30 }, { packs: 20, pages: 30, servers: 3 }],
  ];
  for (const [what, large, small] of pairs)
    showRatio(`ten times the ${what}, to once`, sideBySide([check(large), check(small)], 3), 11);
  show('ten times the packs and pages, peak MB', peakMegabytes(check(LARGE)), 1000);
}

function oneRecipe(): void {
  const cwd = packagePath();
  const [recipe] = findFiles(cwd, ['cookbook/*.md', '!cookbook/README.md']);
  const jobs = [
    { args: [BIN, 'check', '--no-cache', recipe!], cwd },
    { args: ['-e', '0'], cwd },
  ] as const;
  showRatio('checking one recipe, to node -e 0', sideBySide(jobs, 15), 10);
}

function siteBuild(scratch: string, size: Size): void {
  showRatio(`our work, to a site build of ${size.packs} packs`, profileSiteBuild(generated(scratch, size)), 0.15);
}

const BENCHMARKS: Record<string, (scratch: string) => void | Promise<void>> = {
  lint: againstTheLinters,
  'no-config': withNoConfig,
  scale: atTenTimesTheSize,
  recipe: oneRecipe,
  site: (scratch) => siteBuild(scratch, SMALL),
  'large-site': (scratch) => siteBuild(scratch, { packs: LARGE.packs, pages: LARGE.packs }),
};

const chosen = flags.only?.split(',') ?? (positionals[0] ? ['lint', 'no-config'] : Object.keys(BENCHMARKS));
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
for (const name of chosen) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark)
    throw new Error(`There is no benchmark "${name}". Choose from ${Object.keys(BENCHMARKS).join(', ')}.`);
  await withScratchFolder(async (scratch) => benchmark(scratch));
}

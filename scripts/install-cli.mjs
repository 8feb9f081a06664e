// Builds the command line alone, in a folder outside the clone, from the locked versions of what it needs.
// It runs before anything is installed, so it imports only from Node.
//   install-cli.mjs --key     prints a name for this build, for a cache
//   install-cli.mjs FOLDER    builds it there
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLONE = fileURLToPath(new URL('..', import.meta.url));
const PARTS = [
  'bin',
  'cookbook',
  'schemas',
  'scripts',
  'skills',
  'src',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
];

/** The bundler, and the grammars that are copied into the build. */
const isBuildTool = (/** @type {string} */ name) => name === 'rolldown' || name.includes('tree-sitter-');

/** @returns {string[]} */
function filesIn(/** @type {string} */ path) {
  if (statSync(join(CLONE, path)).isFile()) return [path];
  return readdirSync(join(CLONE, path))
    .sort()
    .flatMap((name) => filesIn(`${path}/${name}`));
}

function cacheKey() {
  const hash = createHash('sha256');
  for (const file of PARTS.flatMap(filesIn)) hash.update(`${file}\0`).update(readFileSync(join(CLONE, file)));
  return `packdocs-${process.platform}-${process.arch}-${hash.digest('hex').slice(0, 16)}`;
}

function install(/** @type {string} */ folder) {
  for (const part of PARTS) cpSync(join(CLONE, part), join(folder, part), { recursive: true });
  const manifestFile = join(folder, 'package.json');
  const whole = readFileSync(manifestFile, 'utf8');
  const { name, version, dependencies, devDependencies } = JSON.parse(whole);
  const buildTools = Object.fromEntries(Object.entries(devDependencies).filter(([tool]) => isBuildTool(tool)));
  writeFileSync(manifestFile, JSON.stringify({ name, version, dependencies, devDependencies: buildTools }));

  const run = (/** @type {string} */ command) => execSync(command, { cwd: folder, stdio: 'inherit' });
  run('npm ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund');
  run('npx --no -- jiti scripts/compile.ts --cli-only');
  run('npm prune --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund');
  rmSync(join(folder, 'src'), { recursive: true });
  writeFileSync(manifestFile, whole);
}

const [argument] = process.argv.slice(2);
if (argument === '--key') console.log(cacheKey());
else if (argument && resolve(argument) !== resolve(CLONE)) install(resolve(argument));
else throw new Error('Name a folder outside the clone, or --key.');

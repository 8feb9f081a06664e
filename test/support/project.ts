import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const REPO = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(REPO, 'bin/packdocs.mjs');

const folders = [];
afterAll(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** Writes files under a folder. A value that is neither text nor bytes is written as JSON. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(
      join(root, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
  }
}

/** A temporary folder with these files, removed when the test file ends. */
export function createProject(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'packdocs-test-')));
  folders.push(root);
  writeFiles(root, files);
  return root;
}

/** Runs a program to its end, and gives `{ code, stdout, stderr }`. */
export function run(command, args, { cwd = REPO, env = {} } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, {
      cwd,
      env: { ...process.env, NO_COLOR: '1', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
    child.on('error', reject).on('close', (code) => resolve({ code, ...output }));
  });
}

/** Runs the compiled CLI in a folder. */
export const packdocs = (cwd, args, env = {}) => run(process.execPath, [BIN, ...args], { cwd, env });

/** Commits all that is in the folder, making it a repository if need be, and gives the commit's id. */
export function commitAll(root) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false'];
  const git = (...args) => execFileSync('git', ['-C', root, ...identity, ...args], { encoding: 'utf8' }).trim();
  git('init', '--quiet', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--allow-empty', '--message', 'Save');
  return git('rev-parse', 'HEAD');
}

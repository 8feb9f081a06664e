import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inlineConfig } from '../../src/config/load.js';
import { createProject, REPO } from '../support/project.js';

const BARE = new URL('./servers/bare.mjs', import.meta.url).href;

export const officialServer = (name, ...args) => [
  process.execPath,
  join(REPO, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
  ...args,
];

/** The source of a small server, in which the exports of servers/bare.mjs are at hand. */
export const bareServer = (code) =>
  `import { RpcError, serve, serveModern, serveTools, text, tool } from '${BARE}';\n${code}`;

/** A project whose server is that code. */
export function configWith(code, server = {}, more = {}) {
  const root = createProject({ 'server.mjs': bareServer(code) });
  return inlineConfig(root, { server: { command: ['node', 'server.mjs'], ...server }, ...more });
}

/** Server code that starts a process of its own, records both ids in "pids", and ignores a polite end. */
export const STUBBORN_FAMILY = `
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
const helper = spawn('sh', ['-c', 'trap "" TERM; sleep 100'], { stdio: 'inherit' });
process.on('SIGTERM', () => {});
writeFileSync('pids', JSON.stringify([process.pid, helper.pid]));
`;

/** A process that has ended but that nothing has reaped yet, as in a container with no init, is not running. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    if (process.platform === 'linux') return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return true;
  } catch {
    return false;
  }
}

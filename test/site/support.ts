import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { afterAll, expect, vi } from 'vitest';
import { createProject, REPO, run, writeFiles } from '../support/project.js';

const CLI = '@docusaurus/core/bin/docusaurus.mjs';
export const DOCUSAURUS = join(REPO, 'node_modules', CLI);
/**
 * The node_modules of another Docusaurus, for the site that is built on webpack. Docusaurus 3.3 needs React 18 and a
 * webpack of its own time beside it, such as 5.91.
 */
export const OLDEST_MODULES = process.env.OLDEST_DOCUSAURUS && resolve(process.env.OLDEST_DOCUSAURUS, 'node_modules');
export const RSPACK = { future: { v4: { removeLegacyPostBuildHeadAttribute: true }, faster: true } };
/** Vitest's own NODE_ENV changes how Docusaurus behaves. */
const SITE_ENV = { NODE_ENV: 'development', NO_UPDATE_NOTIFIER: '1' };

const cleanups = [];
afterAll(() => cleanups.splice(0).forEach((cleanup) => cleanup()));

/**
 * A project whose Docusaurus site is in `website/`. packdocs is copied into the site's node_modules, as an install
 * would put it, and all else resolves from a link above the project. `modules` is where to take Docusaurus from.
 */
export function createSite(files, { config = {}, preset = {}, modules } = {}) {
  const outer = createProject();
  const root = join(outer, 'project');
  const siteDir = join(root, 'website');
  const configure = (more) => {
    const siteConfig = {
      title: 'Pottery',
      url: 'https://pottery.test',
      baseUrl: '/',
      presets: [['packdocs/preset', { docs: { path: '../docs', routeBasePath: '/' }, blog: false, ...preset }]],
      ...config,
      ...more,
    };
    writeFiles(siteDir, { 'docusaurus.config.js': `export default ${JSON.stringify(siteConfig)};` });
  };
  configure();
  writeFiles(root, { 'website/package.json': { private: true }, ...files });
  symlinkSync(join(REPO, 'node_modules'), join(outer, 'node_modules'), 'junction');
  for (const name of modules ? ['@docusaurus', '@mdx-js', 'react', 'react-dom'] : []) {
    mkdirSync(join(root, 'node_modules'), { recursive: true });
    symlinkSync(join(modules, name), join(root, 'node_modules', name), 'junction');
  }
  for (const part of ['package.json', 'bin', 'dist']) {
    cpSync(join(REPO, part), join(siteDir, 'node_modules/packdocs', part), { recursive: true });
  }
  const cli = modules ? join(modules, CLI) : DOCUSAURUS;
  return {
    root,
    siteDir,
    configure,
    outDir: join(siteDir, 'build'),
    write: (changes) => writeFiles(root, changes),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    read: (path) => readFileSync(join(siteDir, 'build', path), 'utf8'),
    run: (args, env) => docusaurus(siteDir, args, env, cli),
    build: (env) => docusaurus(siteDir, ['build', '--no-minify'], env, cli),
  };
}

/** Gives the exit code, and both streams as one `log`. */
async function docusaurus(cwd, args, env, cli) {
  const { code, stdout, stderr } = await run(process.execPath, [cli, ...args], {
    cwd,
    env: { ...SITE_ENV, ...env },
  });
  return { code, log: stdout + stderr };
}

export const expectSuccess = ({ code, log }) => expect(code, log).toBe(0);

/** Starts a Node program that runs until the test file ends. */
export function start(args, cwd) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...SITE_ENV, NO_COLOR: '1' } });
  const started = {
    log: '',
    isRunning: () => child.exitCode === null,
    printed: (text) => vi.waitFor(() => expect(started.log).toMatch(text), { timeout: 200_000, interval: 250 }),
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (started.log += text));
  cleanups.push(() => child.kill('SIGKILL'));
  return started;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Serves a built site as a static host does, and gives its origin. */
export async function host(folder, baseUrl = '/') {
  const files = (suffix) =>
    serveStatic({ root: folder, rewriteRequestPath: (path) => `/${path.slice(baseUrl.length)}${suffix}` });
  const server = serve({ fetch: new Hono().use(files('.html'), files('')).fetch, hostname: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  cleanups.push(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function copy(page, name) {
  await page.getByRole('button', { name: `Copy ${name}` }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Opens a page and waits for React. `page.problems` collects errors, dialogs and requests to other hosts. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on(
    'console',
    (message) => /React|hydrat/.test(message.text()) && message.type() === 'error' && problems.push(message.text()),
  );
  page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  await page.route(
    (address) => address.origin !== new URL(url).origin,
    (route) => problems.push(`request: ${route.request().url()}`) && route.abort(),
  );
  await page.goto(url);
  await page.waitForSelector('html[data-has-hydrated="true"]');
  return Object.assign(page, { problems });
}

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
const SCREENS = [
  ['light', 1280],
  ['dark', 375],
];

/** On a wide, light screen and on a dark phone, the page follows the device, fits, and has no serious violation. */
export async function expectReadable(browser, url) {
  for (const [colorScheme, width] of SCREENS) {
    const page = await openPage(browser, url, { colorScheme, viewport: { width, height: 800 } });
    expect(await page.locator('html').getAttribute('data-theme')).toBe(colorScheme);
    await page.addScriptTag({ path: AXE });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    expect(page.problems).toEqual([]);
    await page.close();
  }
}

import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { dirname, join } from 'node:path';
import { packagePath } from '../src/base/package-root.js';
import { runOnce } from './measure.js';

const SITE_CONFIG = {
  title: 'Pottery',
  url: 'https://pottery.test',
  baseUrl: '/',
  onBrokenLinks: 'ignore',
  future: { v4: { removeLegacyPostBuildHeadAttribute: true }, faster: true },
  markdown: { format: 'detect' },
  presets: [['packdocs/preset', { docs: { path: '../docs' }, blog: false, packdocs: { onDrift: 'warn' } }]],
};

/** packdocs is copied in, as an install would put it. All else resolves from a link above the project. */
function addSite(root: string): string {
  const site = join(root, 'website');
  mkdirSync(site);
  writeFileSync(join(site, 'package.json'), '{ "private": true }');
  writeFileSync(join(site, 'docusaurus.config.mjs'), `export default ${JSON.stringify(SITE_CONFIG)};`);
  symlinkSync(packagePath('node_modules'), join(dirname(root), 'node_modules'), 'junction');
  for (const part of ['package.json', 'bin', 'dist']) {
    cpSync(packagePath(part), join(site, 'node_modules/packdocs', part), { recursive: true });
  }
  return site;
}

/** The seconds in which a function of packdocs was on the stack. */
function ownSeconds({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile): number {
  const ours = new Set<number>();
  // A profile lists each node before its children.
  for (const { id, callFrame, children = [] } of nodes) {
    if (callFrame.url.includes('/packdocs/dist/')) ours.add(id);
    if (ours.has(id)) for (const child of children) ours.add(child);
  }
  return samples.reduce((sum, id, index) => sum + (ours.has(id) ? timeDeltas[index]! : 0), 0) / 1e6;
}

/** Builds a site for a generated project, cold and under the profiler. */
export function profileSiteBuild(root: string): [own: number, whole: number] {
  const [site, profiles] = [addSite(root), join(root, 'profiles')];
  const docusaurus = packagePath('node_modules/@docusaurus/core/bin/docusaurus.mjs');
  const args = ['--cpu-prof', '--cpu-prof-dir', profiles, docusaurus, 'build'];
  const { seconds } = runOnce({ args, cwd: site, env: { NO_UPDATE_NOTIFIER: '1' } });
  const read = (file: string): Profiler.Profile => JSON.parse(readFileSync(join(profiles, file), 'utf8'));
  return [readdirSync(profiles).reduce((sum, file) => sum + ownSeconds(read(file)), 0), seconds];
}

import { dirname, resolve } from 'node:path';
import { findFiles } from '../base/globs.js';
import { relativePath } from '../base/paths.js';
import { plural } from '../base/words.js';
import { BASELINE_FILE } from '../check/baseline-file.js';
import { check, type CheckResult } from '../check/check.js';
import { detectConfig } from '../check/detect/index.js';
import { loadCatalog } from '../check/load-catalog.js';
import { resolveConfig } from '../check/project.js';
import { updateBaseline } from '../check/update-baseline.js';
import { CONFIG_FILES, findConfigFile, resolveRoot } from '../config/load.js';
import { describeTotals } from '../report/catalog.js';
import { describeProblems } from '../report/summary.js';
import { configText } from './config-text.js';
import { declaredDependency } from './dependency.js';
import { createFiles, isTaken } from './new-files.js';
import { findSite, SITE_FOLDER, siteFiles } from './site.js';
import { workflowFiles } from './workflow.js';

export type Offer = 'baseline' | 'workflow';

export interface InitOptions {
  root?: string;
  config?: string;
  site?: boolean;
  say(line: string): void;
  accepts(offer: Offer, question: string): Promise<boolean>;
}

async function createConfig(root: string, file: string, { site = false, say }: InitOptions): Promise<void> {
  if (isTaken(root, file)) return say(`Kept ${file}, which already exists.`);
  const detected = await detectConfig(root);
  const sitePages = `${SITE_FOLDER}/docs/**/*.{md,mdx}`;
  if (site && !findSite(root)) detected.docs = [...new Set([...(detected.docs ?? []), sitePages])];
  await createFiles(root, { [file]: configText(file, detected, site) }, say);
}

async function createSite(root: string, { say }: InitOptions): Promise<void> {
  const existing = findSite(root);
  if (existing)
    return say(
      `Kept the site that you have. To adopt packdocs, change its preset to 'packdocs/preset' in ${existing}.`,
    );
  await createFiles(root, siteFiles(root), say);
  say(`Build the site with: cd ${SITE_FOLDER} && npm install && npm run build`);
}

function describeProject({ config, catalog, summary }: CheckResult): string {
  const { root, source, snapshot, docs, history } = config;
  return [
    `Found ${describeTotals(catalog)} in ${source?.join(', ') ?? snapshot ?? "the server's list"}.`,
    `Found ${plural(findFiles(root, docs).length, 'page')} of docs in ${docs.join(', ')}.`,
    ...(history.length > 0 ? [`Treating as history: ${history.join(', ')}.`] : []),
    `First check: ${describeProblems(summary)}`,
  ].join('\n');
}

/** Sets a project up. It overwrites nothing, so it is safe to run again. */
export async function init(options: InitOptions): Promise<void> {
  const { say, accepts } = options;
  const root = resolveRoot(options.root ?? (options.config && dirname(options.config)));
  const config = options.config
    ? resolve(options.config)
    : (findConfigFile(root, { upward: false }) ?? resolve(root, CONFIG_FILES[0]!));
  await createConfig(root, relativePath(root, config), options);
  if (options.site) await createSite(root, options);

  const { docs } = await resolveConfig({ root, config });
  if (findFiles(root, docs).length === 0) {
    const totals = describeTotals(await loadCatalog({ root, config }));
    return say(`Found ${totals}, but no docs in ${docs.join(', ')}. Name yours under "docs" in the config.`);
  }
  const result = await check({ root, config });
  say(describeProject(result));
  const { drifted } = result.summary;
  const question = `Accept today's ${plural(drifted, 'finding')} in a baseline, so that only new drift fails?`;
  if (drifted > 0 && !isTaken(root, BASELINE_FILE) && (await accepts('baseline', question))) {
    await updateBaseline({ root, config });
    say(`Wrote ${BASELINE_FILE}.`);
  }
  const workflow = workflowFiles(root);
  const hasWorkflow = Object.keys(workflow).every((file) => isTaken(root, file));
  if (hasWorkflow || !(await accepts('workflow', 'Add a GitHub workflow that runs the gate?'))) return;
  await createFiles(root, workflow, say);
  if (!declaredDependency(root)) say('The workflow needs packdocs among the devDependencies of package.json.');
}

import { dirname, resolve } from 'node:path';
import { relativePath } from '../base/paths.js';
import { plural } from '../base/words.js';
import { BASELINE_FILE } from '../check/baseline-file.js';
import { checkProject } from '../check/check.js';
import { detectConfig } from '../check/detect/index.js';
import { loadCatalog } from '../check/load-catalog.js';
import { openProject, resolveConfig, type Project } from '../check/project.js';
import { allPagesOf } from '../check/scope.js';
import type { Server } from '../check/servers/catalogs.js';
import { updateBaseline } from '../check/update-baseline.js';
import { CONFIG_FILES, findConfigFile, resolveRoot } from '../config/load.js';
import { describeTotals } from '../report/catalog.js';
import { describeProblems } from '../report/summary.js';
import { configText } from './config-text.js';
import { createFiles, isTaken } from './new-files.js';
import { findSite, parseSiteAddress, refuseOccupiedFolder, SITE_FOLDER, siteFiles } from './site.js';
import { describeToolTables, findToolTables, replaceToolTables } from './tool-tables.js';
import { describeKeptWorkflow, workflowFile, workflowFiles } from './workflow.js';

export type Offer = 'regions' | 'baseline' | 'workflow';

export interface InitOptions {
  root?: string;
  config?: string;
  site?: boolean;
  /** Where the site will be published. */
  url?: string;
  say(line: string): void;
  accepts(offer: Offer, question: string): Promise<boolean>;
  /** Gives the answer, which is empty where there is none. */
  ask?(question: string): Promise<string>;
}

/** The project's folder, and the whole path of its config. */
interface Location {
  root: string;
  config: string;
}

async function createConfig({ root, config }: Location, { site = false, say }: InitOptions): Promise<void> {
  const file = relativePath(root, config);
  if (isTaken(root, file)) return say(`Kept ${file}, which already exists.`);
  const detected = await detectConfig(root);
  const sitePages = `${SITE_FOLDER}/docs/**/*.{md,mdx}`;
  if (site && !findSite(root) && !detected.servers) detected.docs = [...new Set([...(detected.docs ?? []), sitePages])];
  await createFiles(root, { [file]: configText(file, detected, site) }, say);
}

async function createSite(location: Location, { say, url, ask }: InitOptions): Promise<void> {
  const { root } = location;
  const existing = findSite(root);
  if (existing)
    return say(
      `Kept the site that you have. To adopt packdocs, change its preset to 'packdocs/preset' in ${existing}.`,
    );
  const address = url ?? (await resolveConfig(location)).siteUrl ?? (await ask?.('Where will the site be published?'));
  await createFiles(root, siteFiles(root, address || undefined), say);
  if (!address) say(`Set "url" in ${SITE_FOLDER}/docusaurus.config.mjs to the site's real address.`);
  say(`Build the site with: cd ${SITE_FOLDER} && npm install && npm run build`);
}

function describeServer({ config: { name, source, snapshot, unread }, truth }: Server): string {
  if (unread) return `Could not read the server ${name}: ${unread.reason}.`;
  const origin = name ? `the server ${name}` : (source?.join(', ') ?? snapshot ?? "the server's list");
  return `Found ${describeTotals(truth.catalog)} in ${origin}.`;
}

function describeProject({ config, servers }: Project): string {
  const { docs, history } = config;
  return [
    ...servers.map(describeServer),
    `Found ${plural(new Set(allPagesOf(config)).size, 'page')} of docs${config.servers ? '' : ` in ${docs.join(', ')}`}.`,
    ...(history.length > 0 ? [`Treating as history: ${history.join(', ')}.`] : []),
  ].join('\n');
}

/** Gives whether it changed a page. */
async function offerRegions(project: Project, { say, accepts }: InitOptions): Promise<boolean> {
  const tables = findToolTables(project);
  const question = `Generate ${describeToolTables(tables)} from the source? Its descriptions would replace yours.`;
  if (tables.length === 0 || !(await accepts('regions', question))) return false;
  for (const file of await replaceToolTables(tables, project))
    say(`Wrote ${file}. "packdocs generate" keeps its regions up to date.`);
  return true;
}

async function offerBaseline(location: Location, drifted: number, { say, accepts }: InitOptions): Promise<void> {
  if (drifted === 0) return;
  if (isTaken(location.root, BASELINE_FILE)) return say(`Kept ${BASELINE_FILE}. "packdocs baseline" writes it anew.`);
  const question = `Accept today's ${plural(drifted, 'finding')} in a baseline, so that only new drift fails?`;
  if (!(await accepts('baseline', question))) return;
  await updateBaseline(location);
  say(`Wrote ${BASELINE_FILE}.`);
}

async function offerWorkflow({ root, config }: Location, { say, accepts }: InitOptions): Promise<void> {
  if (isTaken(root, workflowFile(root))) return say(describeKeptWorkflow(root, relativePath(root, config)));
  if (!(await accepts('workflow', 'Add a GitHub workflow that runs the gate?'))) return;
  const { files, note } = await workflowFiles(root, relativePath(root, config));
  await createFiles(root, files, say);
  if (note) say(note);
}

/** Sets a project up. It overwrites no file but for the tables that it is told to, so it is safe to run again. */
export async function init(options: InitOptions): Promise<void> {
  const { say } = options;
  const root = resolveRoot(options.root ?? (options.config && dirname(options.config)));
  const config = options.config
    ? resolve(options.config)
    : (findConfigFile(root, { upward: false }) ?? resolve(root, CONFIG_FILES[0]!));
  const location = { root, config };
  if (options.site) refuseOccupiedFolder(root);
  if (options.url !== undefined) parseSiteAddress(options.url);
  await createConfig(location, options);
  if (options.site) await createSite(location, options);

  if (allPagesOf(await resolveConfig(location)).length === 0) {
    const totals = describeTotals(await loadCatalog(location));
    return say(`Found ${totals}, but no docs. Name yours under "docs" in the config, and run this again.`);
  }
  let project = await openProject(location);
  say(describeProject(project));
  if (await offerRegions(project, options)) project = await openProject(location);
  const { summary } = await checkProject(project);
  say(`First check: ${describeProblems(summary)}`);
  await offerBaseline(location, summary.drifted, options);
  await offerWorkflow(location, options);
}

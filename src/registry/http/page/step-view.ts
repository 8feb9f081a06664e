import type { StepRun } from '../../../pipelines/model.js';
import type { PipelineDefinition } from '../../pipelines/model.js';
import { button } from './actions.js';
import { post } from './api.js';
import { badge, byId, code, element, fill, jsonBlock, muted, type Child } from './dom.js';

const MOST_LISTED = 10;

/** The fields of the packs' outputs that the page lifts out of the JSON. */
interface Output {
  summary?: unknown;
  artifact_key?: string;
  artifacts?: { artifact_key: string }[];
  missing?: Record<string, string>[];
  ungrounded?: string[];
  findings?: { severity: string; file: string; line: number; message: string }[];
  errors?: string[];
}

/** The tab is opened at once, since a browser allows that only in answer to a click. */
async function openArtifact(artifact_key: string): Promise<void> {
  const tab = open('about:blank');
  if (!tab) throw new Error('The browser blocked the new tab. Allow pop-ups for this page.');
  tab.opener = null;
  try {
    const { url } = await post<{ url: string }>('artifact-links', { artifact_key });
    tab.location.replace(new URL(url, location.href));
  } catch (error) {
    tab.close();
    throw error;
  }
}

function artifactButtons({ artifact_key, artifacts = [] }: Output): HTMLElement | false {
  const keys = artifact_key ? [artifact_key] : artifacts.map((artifact) => artifact.artifact_key);
  const buttons = keys.map((key) =>
    Object.assign(
      button(`Open ${key.replace(/^[^/]*\/[^-]*-/, '')}`, () => openArtifact(key)),
      { title: key },
    ),
  );
  return buttons.length > 0 && element('div', { className: 'head artifacts' }, ...buttons);
}

/** An audit succeeds whatever it finds, so its verdict must not be left deep in the output. */
function badNewsIn({ missing, ungrounded, findings = [], errors = [] }: Output): { word: string; lines: Child[][] } {
  if (missing) {
    const lines = missing.map(({ reason, ...name }) => [code(Object.values(name).join(' ')), ` ${reason}`]);
    return { word: 'missing', lines };
  }
  if (ungrounded) return { word: 'ungrounded', lines: ungrounded.map((claim) => [claim]) };
  const drift = findings.filter(({ severity }) => severity === 'error');
  const lines = [
    ...errors.map((text) => [text]),
    ...drift.map((at) => [code(`${at.file}:${at.line}`), ` ${at.message}`]),
  ];
  return { word: lines.length === 1 ? 'error' : 'errors', lines };
}

function badNewsList(lines: Child[][]): HTMLElement {
  const rest = lines.length > MOST_LISTED ? [[`${lines.length - MOST_LISTED} more in the output`]] : [];
  const items = [...lines.slice(0, MOST_LISTED), ...rest].map((line) => element('li', {}, ...line));
  return element('ul', { className: 'bad-news' }, ...items);
}

function stepHead(id: string, pack: string, ...rest: Child[]): HTMLElement {
  return element('div', { className: 'head' }, element('strong', {}, id), code(pack), ...rest);
}

export function stepView({ isFlagged, ...step }: StepRun & { isFlagged: boolean }): HTMLElement {
  const { id, pack, status, input, error, retries, started_at, finished_at } = step;
  const output = (step.output ?? {}) as Output;
  const news = isFlagged && badNewsIn(output);
  const tone = news && status === 'succeeded' ? 'flagged' : status;
  const label = news && tone === 'flagged' ? `${news.lines.length} ${news.word}` : status;
  const took = started_at && finished_at ? `${Date.parse(finished_at) - Date.parse(started_at)} ms` : '';
  const expected = status === 'succeeded' && 'Failed as expected with ';
  return element(
    'li',
    { className: `step ${tone}` },
    stepHead(id, pack, element('span', { className: 'muted end' }, took), badge(tone, label)),
    retries !== undefined && muted(`Attempt ${retries + 1}: its server stopped during the one before.`),
    error && element('p', { className: expected ? '' : 'error' }, expected, code(error.code), ': ', error.message),
    typeof output.summary === 'string' && element('p', {}, output.summary),
    news && badNewsList(news.lines),
    artifactButtons(output),
    jsonBlock('Input', input),
    jsonBlock('Output', step.output, !news),
  );
}

/** The steps of a pipeline before it runs. */
export function showPlan({ steps }: PipelineDefinition): void {
  const items = steps.map(({ id, pack, input }) =>
    element('li', { className: 'step' }, stepHead(id, pack), jsonBlock('Input', input)),
  );
  fill(byId('run'), element('h3', {}, 'Steps'), element('ol', { className: 'steps' }, ...items));
}

import type { RunSummary } from '../../pipelines/model.js';
import { button } from './actions.js';
import { byId, code, element, fill, linkTo, liveList, muted, timeOf } from './dom.js';
import { causeLabel, runBadge } from './run-summary.js';
import type { Visit } from './visit.js';

const PAGE = 20;
const LARGEST_PAGE = 1000;

/** How far back the reader has gone in each list, which opening one of its runs must not undo. */
const counts = new Map<string | undefined, number>();

export interface RunPage {
  runs: RunSummary[];
  next_cursor?: string;
}

/** From the top each time, since any run that is shown may have ended, and new ones may have come. */
async function newest(count: number, pipeline: string | undefined, visit: Visit): Promise<RunPage> {
  const runs: RunSummary[] = [];
  let cursor: string | undefined;
  do {
    const limit = Math.min(count - runs.length, LARGEST_PAGE);
    const page = await visit.read<RunPage>('pipeline-run-list', { pipeline, limit, cursor });
    runs.push(...page.runs);
    cursor = page.next_cursor;
  } while (cursor && runs.length < count);
  return { runs, next_cursor: cursor };
}

/** The runs of one pipeline, or of all. Gives the function that updates the list at once. */
export function followHistory(visit: Visit, pipeline?: string, shownRun?: string): () => Promise<void> {
  const list = element('ul', { className: 'rows' });
  const showRuns = liveList(list, (run: RunSummary) => {
    const link = { href: linkTo(run.pipeline_id, run.run_id), ariaCurrent: run.run_id === shownRun ? 'true' : null };
    return element(
      'li',
      { className: 'head' },
      element('a', link, pipeline === undefined ? run.pipeline_name : code(run.run_id)),
      element('span', { className: 'cause' }, causeLabel(run)),
      element('span', { className: 'muted end' }, timeOf(run.created_at)),
      runBadge(run),
    );
  });
  const count = (): number => counts.get(pipeline) ?? PAGE;
  const older = button('Older runs', () => {
    counts.set(pipeline, 2 * count());
    return refresh();
  });
  const none = muted('None yet.');
  older.hidden = none.hidden = true;
  fill(byId('history'), pipeline !== undefined && element('h3', {}, 'Runs'), none, list, older);
  const refresh = visit.follow(
    () => newest(count(), pipeline, visit),
    ({ runs, next_cursor }) => {
      showRuns(runs);
      none.hidden = runs.length > 0;
      older.hidden = !next_cursor;
    },
  );
  return refresh;
}

import { Hono, type Handler } from 'hono';
import type { Registry } from '../registry.js';
import { download } from './artifact-links.js';
import { bodyOf } from './body.js';
import { refusal, respond } from './respond.js';

const [CREATED, ACCEPTED] = [201, 202];

/** Each route is one call of a pack or tool, so REST and MCP cannot disagree. */
export function restRoutes(registry: Registry): Hono {
  /** The input is the body, and the parameters in the path. */
  const calling =
    (name: string, status?: number): Handler =>
    async (context) =>
      respond(await registry.call(name, { ...(await bodyOf(context)), ...context.req.param() }), status);

  /** The input is the query. */
  const listing =
    (name: string): Handler =>
    async ({ req }) => {
      const { limit, ...filter } = req.query();
      return respond(await registry.call(name, { ...filter, ...(limit && { limit: Number(limit) }) }));
    };

  return new Hono()
    .get('/packs', () => Response.json({ packs: registry.tools }))
    .get('/packs/:name', ({ req }) => {
      const tool = registry.tools.find(({ name }) => name === req.param('name'));
      return tool ? Response.json(tool) : refusal('not_found', `There is no pack "${req.param('name')}".`);
    })
    .post('/packs/:name', async (context) =>
      respond(await registry.call(context.req.param('name'), await bodyOf(context), context.req.raw.signal)),
    )
    .get('/artifacts', listing('artifact.list'))
    .post('/artifacts', calling('artifact.put', CREATED))
    .get('/artifacts/:key{.+}', ({ req }) => download(registry, req.param('key')))
    .get('/pipelines', calling('pipeline-list'))
    .post('/pipelines', calling('pipeline-create', CREATED))
    .get('/pipelines/:id', calling('pipeline-get'))
    .delete('/pipelines/:id', calling('pipeline-delete'))
    .post('/pipelines/:id/run', calling('pipeline-run', ACCEPTED))
    .post('/pipelines/:id/triggers', calling('pipeline-trigger-create', CREATED))
    .get('/triggers', listing('pipeline-trigger-list'))
    .delete('/triggers/:trigger_id', calling('pipeline-trigger-delete'))
    .get('/runs', listing('pipeline-run-list'))
    .get('/runs/:run_id', calling('pipeline-run-status'))
    .post('/runs/:run_id/rerun', calling('pipeline-rerun', ACCEPTED))
    .post('/runs/:run_id/cancel', calling('pipeline-cancel'));
}

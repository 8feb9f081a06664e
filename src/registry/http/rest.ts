import { Hono, type Context, type Handler } from 'hono';
import { messageOf } from '../../base/errors.js';
import { isRecord } from '../../base/json.js';
import { PackError } from '../errors.js';
import type { Registry } from '../registry.js';
import { refusal, respond } from './respond.js';

const [CREATED, ACCEPTED] = [201, 202];

/** Takes any content type, since curl's default is not JSON. An empty body is an empty input. */
async function bodyOf({ req }: Context): Promise<Record<string, unknown>> {
  const text = await req.text();
  let body: unknown;
  try {
    body = text.trim() === '' ? {} : JSON.parse(text);
  } catch (error) {
    throw new PackError('invalid_input', `The body is not valid JSON: ${messageOf(error)}.`);
  }
  if (!isRecord(body)) throw new PackError('invalid_input', 'The body must be a JSON object.');
  return body;
}

/** An artifact is a stranger's bytes on the server's own origin, so a browser gets it in a sandbox. */
function download({ content, content_type }: { content: string; content_type: string }): Response {
  const headers = {
    'Content-Type': /^[ -~]+$/.test(content_type) ? content_type : 'application/octet-stream',
    'Content-Security-Policy': 'sandbox allow-scripts',
    'X-Content-Type-Options': 'nosniff',
  };
  return new Response(Buffer.from(content, 'base64'), { headers });
}

/** Each route is one call of a pack or tool, so REST and MCP cannot disagree. */
export function restRoutes(registry: Registry): Hono {
  /** The input is the body, and the parameters in the path. */
  const calling =
    (name: string, status?: number): Handler =>
    async (context) =>
      respond(await registry.call(name, { ...(await bodyOf(context)), ...context.req.param() }), status);

  return new Hono()
    .get('/packs', () => Response.json({ packs: registry.tools }))
    .get('/packs/:name', ({ req }) => {
      const tool = registry.tools.find(({ name }) => name === req.param('name'));
      return tool ? Response.json(tool) : refusal('not_found', `There is no pack "${req.param('name')}".`);
    })
    .post('/packs/:name', async (context) =>
      respond(await registry.call(context.req.param('name'), await bodyOf(context), context.req.raw.signal)),
    )
    .get('/artifacts', async ({ req }) => {
      const { limit, ...filter } = req.query();
      return respond(await registry.call('artifact.list', { ...filter, limit: limit ? Number(limit) : undefined }));
    })
    .post('/artifacts', calling('artifact.put', CREATED))
    .get('/artifacts/:key{.+}', async ({ req }) => {
      const result = await registry.call('artifact.get', { artifact_key: req.param('key'), encoding: 'base64' });
      return result.ok ? download(result.output as Parameters<typeof download>[0]) : respond(result);
    })
    .get('/pipelines', calling('pipeline-list'))
    .post('/pipelines', calling('pipeline-create', CREATED))
    .get('/pipelines/:id', calling('pipeline-get'))
    .delete('/pipelines/:id', calling('pipeline-delete'))
    .post('/pipelines/:id/run', calling('pipeline-run', ACCEPTED))
    .get('/runs/:run_id', calling('pipeline-run-status'))
    .post('/runs/:run_id/rerun', calling('pipeline-rerun', ACCEPTED))
    .post('/runs/:run_id/cancel', calling('pipeline-cancel'));
}

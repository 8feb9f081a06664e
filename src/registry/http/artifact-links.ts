import { isUtf8 } from 'node:buffer';
import { createHmac, randomBytes } from 'node:crypto';
import { Hono } from 'hono';
import type { Registry } from '../registry.js';
import { bodyOf } from './body.js';
import { isSameSecret } from './guards.js';
import { refusal, respond } from './respond.js';

const LINK_MS = 10 * 60 * 1000;

/** Told of no charset, a browser reads text as Windows-1252. */
const withCharset = (type: string, bytes: Buffer): string =>
  /^text\/[^;]*$/.test(type) && isUtf8(bytes) ? `${type}; charset=utf-8` : type;

/** An artifact is a stranger's bytes on the server's own origin, so a browser gets it in a sandbox. */
export async function download(registry: Registry, artifact_key: string, isForBrowser = false): Promise<Response> {
  const result = await registry.call('artifact.get', { artifact_key, encoding: 'base64' });
  if (!result.ok) return respond(result);
  const { content, content_type } = result.output as { content: string; content_type: string };
  const bytes = Buffer.from(content, 'base64');
  const type = /^[ -~]+$/.test(content_type) ? content_type : 'application/octet-stream';
  const headers = {
    'Content-Type': isForBrowser ? withCharset(type, bytes) : type,
    'Content-Security-Policy': 'sandbox allow-scripts',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  };
  return new Response(bytes, { headers });
}

/**
 * A browser sends no token when it follows a link, and the token must not stand in an address, which the artifact's
 * own script can read. So whoever has the token gets a link that opens one artifact for a while.
 */
export function artifactLinkRoutes(registry: Registry): { issuing: Hono; opening: Hono } {
  const secret = randomBytes(32);
  const sign = (key: string, expires: string): string =>
    createHmac('sha256', secret)
      .update(JSON.stringify([key, expires]))
      .digest('base64url');

  const issuing = new Hono().post('/artifact-links', async (context) => {
    const found = await registry.call('artifact.get', await bodyOf(context));
    if (!found.ok) return respond(found);
    const { artifact_key: key } = found.output as { artifact_key: string };
    const expires = Date.now() + LINK_MS;
    const path = key.split('/').map(encodeURIComponent).join('/');
    const url = `/artifacts/${path}?expires=${expires}&signature=${sign(key, String(expires))}`;
    return Response.json({ url, expires_at: new Date(expires).toISOString() }, { status: 201 });
  });

  const opening = new Hono().get('/artifacts/:key{.+}', ({ req }) => {
    const [key, { expires = '', signature = '' }] = [req.param('key'), req.query()];
    if (isSameSecret(signature, sign(key, expires)) && Number(expires) > Date.now())
      return download(registry, key, true);
    return refusal('forbidden', 'This link has expired, or is not one of this server. Open the artifact anew.');
  });

  return { issuing, opening };
}

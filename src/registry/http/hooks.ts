import { Hono } from 'hono';
import type { Registry } from '../registry.js';
import { textOf } from './body.js';
import { limitBody } from './guards.js';
import { refusal } from './respond.js';

/** The signature is all that a delivery needs: it has no token, and comes under whatever name a tunnel gives the host. */
export function hookRoutes(registry: Registry): Hono {
  return new Hono().post('/hooks/:id', limitBody, async (context) => {
    const { req } = context;
    const receipt = await registry.deliver(req.param('id'), {
      body: await textOf(context),
      signature: req.header('x-hub-signature-256'),
      event: req.header('x-github-event'),
      id: req.header('x-github-delivery'),
    });
    if (receipt) return Response.json(receipt, { status: receipt.status === 'started' ? 202 : 200 });
    return refusal('unauthorized', "X-Hub-Signature-256 is not the signature of this body by the trigger's secret.");
  });
}

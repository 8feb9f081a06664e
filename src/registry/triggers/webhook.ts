import { verify } from '@octokit/webhooks-methods';
import { nestsDeeperThan, type JsonObject } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import { resolveInput, UnresolvedReference } from '../../pipelines/resolve.js';
import type { PackContext } from '../context.js';
import { PackError } from '../errors.js';
import { parseJsonBody } from '../parse-input.js';
import type { Delivery, Receipt, Trigger } from './model.js';

type Context = Pick<PackContext, 'triggers' | 'pipelines' | 'runs'>;

/** Unless it is told to send JSON, GitHub sends it as the one field of a form. */
function eventIn(body: string): JsonObject {
  const event = parseJsonBody(body.startsWith('payload=') ? new URLSearchParams(body).get('payload')! : body);
  if (!nestsDeeperThan(event, LIMITS.jsonDepth)) return event;
  throw new PackError('invalid_input', `The body nests deeper than the limit of ${LIMITS.jsonDepth} levels.`);
}

/** One pass, so that nothing in the body is read as a template. */
function inputsFrom({ body }: Delivery, { inputs }: Trigger): JsonObject {
  try {
    return resolveInput(inputs, { inputs: {}, outputs: {}, event: eventIn(body) });
  } catch (error) {
    throw error instanceof UnresolvedReference ? new PackError('invalid_input', error.message) : error;
  }
}

/** The run and the delivery's id are saved together, before the answer. */
async function startOnce(
  trigger: Trigger,
  delivery: Delivery,
  { triggers, pipelines, runs }: Context,
): Promise<Receipt> {
  const { trigger_id, pipeline_id } = trigger;
  const pipeline = await pipelines.get(pipeline_id);
  // With no id, a delivery is the same as another where its body is.
  const key = delivery.id || delivery.signature!;
  return triggers.database.transaction('write', () => {
    const earlier = triggers.runOfDelivery(trigger_id, key);
    if (earlier) return { status: 'repeated', run_id: earlier };
    const cause = { kind: 'github', trigger_id, event: delivery.event, delivery: delivery.id } as const;
    const { run_id } = runs.start(pipeline_id, pipeline, inputsFrom(delivery, trigger), cause);
    triggers.noteRun(trigger_id, run_id, key);
    return { status: 'started', run_id };
  });
}

/** Undefined where the signature does not hold. Throws a `PackError` where a run should start and cannot. */
export async function receive(id: string, delivery: Delivery, context: Context): Promise<Receipt | undefined> {
  const { body, signature, event } = delivery;
  const { trigger, secret } = context.triggers.webhook(id);
  if (!body || !signature || !(await verify(secret, body, signature))) return undefined;
  if (!event) throw new PackError('invalid_input', 'The X-GitHub-Event header is missing.');
  if (event === 'ping' || !trigger.events.some((wanted) => wanted === event || wanted === '*')) {
    return { status: 'ignored', message: `This trigger starts a run on: ${trigger.events.join(', ')}.` };
  }
  try {
    return await startOnce(trigger, delivery, context);
  } catch (error) {
    if (error instanceof PackError && error.code !== 'store_failed') context.triggers.noteError(id, error.message);
    throw error;
  }
}

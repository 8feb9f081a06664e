import { isUtf8 } from 'node:buffer';
import type { Context } from 'hono';
import type { JsonObject } from '../../base/json.js';
import { PackError } from '../errors.js';
import { parseJsonBody } from '../parse-input.js';

/** The body, from which the same bytes can be had again. Other bytes would be stored garbled, so they are refused. */
export async function textOf({ req }: Context): Promise<string> {
  const bytes = Buffer.from(await req.arrayBuffer());
  if (isUtf8(bytes)) return bytes.toString();
  throw new PackError('invalid_input', 'The body is not UTF-8. Send JSON as UTF-8, and other bytes in it as base64.');
}

/** Takes any content type, since curl's default is not JSON. */
export async function bodyOf(context: Context): Promise<JsonObject> {
  return parseJsonBody(await textOf(context));
}

import { own } from '../../base/json.js';
import type { PackResult } from '../../pipelines/model.js';
import type { ErrorCode } from '../errors.js';

/** The last three come from the HTTP layer, before any pack is called. */
const STATUS: Record<ErrorCode | 'unauthorized' | 'forbidden' | 'too_large', number> = {
  invalid_input: 400,
  not_found: 404,
  cancelled: 409,
  repo_failed: 422,
  check_failed: 422,
  deck_failed: 422,
  artifact_failed: 500,
  store_failed: 500,
  internal: 500,
  unauthorized: 401,
  forbidden: 403,
  too_large: 413,
};

export function refusal(code: string, message: string, headers?: HeadersInit): Response {
  return Response.json({ error: code, message }, { status: own(STATUS, code) ?? STATUS.internal, headers });
}

export function respond(result: PackResult, status = 200): Response {
  return result.ok ? Response.json(result.output, { status }) : refusal(result.error.code, result.error.message);
}

import { messageOf, PackdocsError } from '../base/errors.js';
import type { PackFailure } from '../pipelines/model.js';

/** Every way in which a call can fail. docs/registry.md explains each. */
export type ErrorCode =
  | 'invalid_input'
  | 'not_found'
  | 'artifact_failed'
  | 'repo_failed'
  | 'check_failed'
  | 'deck_failed'
  | 'store_failed'
  | 'cancelled'
  | 'internal';

/** A failure that the caller receives as `{error, message}`. Anything else that a pack throws is `internal`. */
export class PackError extends PackdocsError {
  override name = 'PackError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function failureOf(error: unknown): PackFailure {
  return { code: error instanceof PackError ? error.code : 'internal', message: messageOf(error) };
}

/** Runs the work, and gives a code to any failure that has none. */
export async function failingAs<T>(code: ErrorCode, lead: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof PackError ? error : new PackError(code, `${lead}: ${messageOf(error)}`);
  }
}

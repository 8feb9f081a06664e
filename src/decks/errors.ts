import { PackdocsError } from '../base/errors.js';

/** The work began and gave no deck. The CLI exits 1, where a failed preflight exits 2. */
export class DeckError extends PackdocsError {
  override name = 'DeckError';
}

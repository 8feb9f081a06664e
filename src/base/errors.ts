/** The work could not be done, for a reason that the user can mend. The CLI prints the message and exits 2. */
export class PackdocsError extends Error {
  override name = 'PackdocsError';
}

/** One file cannot be read as what it should be. The caller decides whether the other files go on. */
export class FileError extends PackdocsError {
  override name = 'FileError';

  constructor(
    readonly file: string,
    readonly reason: string,
    readonly line?: number,
  ) {
    super(`${file}${line === undefined ? '' : `:${line}`}: ${reason}`);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

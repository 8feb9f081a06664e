const TOKEN_KEY = 'packdocs-token';
const PATIENCE_MS = 30_000;

/** The server's own error, or `no_answer`. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ApiError && codes.includes(error.code);

/** A header holds only Latin-1, so a token goes as its UTF-8 bytes, as curl sends it. */
function authorization(token: string | null): Record<string, string> {
  if (!token) return {};
  if (/\p{Cc}/u.test(token)) throw new ApiError('unauthorized', 'A token has no control characters.');
  const bytes = Array.from(new TextEncoder().encode(token), (byte) => String.fromCharCode(byte));
  return { Authorization: `Bearer ${bytes.join('')}` };
}

/** Throws an `ApiError`. */
export async function post<Output>(
  path: string,
  input: object,
  { signal = AbortSignal.timeout(PATIENCE_MS), token = sessionStorage.getItem(TOKEN_KEY) } = {},
): Promise<Output> {
  const headers = { 'Content-Type': 'application/json', ...authorization(token) };
  const [status, body] = await fetch(`/api/v1/${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(input),
    signal,
  })
    .then(async (response) => [response.status, await response.json()])
    .catch(() => Promise.reject(new ApiError('no_answer', 'The server does not answer.')));
  if (status === 401) {
    throw new ApiError(
      'unauthorized',
      token ? 'That token was refused.' : 'This server needs its token, PACKDOCS_TOKEN.',
    );
  }
  if (status < 300) return body;
  // A proxy's error is not in the server's form.
  throw typeof body?.error === 'string' && typeof body.message === 'string'
    ? new ApiError(body.error, body.message)
    : new ApiError('no_answer', `The server does not answer (HTTP ${status}).`);
}

export const callTool = <Output>(name: string, input: object): Promise<Output> => post(`packs/${name}`, input);

/** Only a token that the server took is kept, so that a bad one cannot lock the tab. */
export async function signIn(token: string): Promise<void> {
  await post('packs/pipeline-run-list', { limit: 1 }, { token });
  sessionStorage.setItem(TOKEN_KEY, token);
}

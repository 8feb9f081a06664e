const TOKEN_KEY = 'packdocs-token';

export class Unauthorized extends Error {}

export function rememberToken(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
}

/** Calls a tool of the registry over REST. Throws its message. */
export async function callTool<Output>(name: string, input: object = {}): Promise<Output> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const response = await fetch(`/api/v1/packs/${name}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(input),
  }).catch(() => Promise.reject(new Error('The server does not answer. Reload once it is running.')));
  if (response.status === 401) {
    throw new Unauthorized(token ? 'That token was refused.' : 'This server needs its token, PACKDOCS_TOKEN.');
  }
  const body = await response.json();
  if (!response.ok) throw new Error(body.message);
  return body;
}

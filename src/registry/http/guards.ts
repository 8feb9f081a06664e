import { createHash, timingSafeEqual } from 'node:crypto';
import { isIPv4 } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { formatBytes, LIMITS } from '../../base/limits.js';
import { refusal } from './respond.js';

export function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host) || (isIPv4(host) && host.startsWith('127.'));
}

const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

/** Another port of this machine is another site: a page served there has no business here. */
function isOwnOrigin(origin: URL | undefined, own: URL): boolean {
  if (!origin?.protocol.startsWith('http')) return false;
  return (
    origin.host === own.host || (isLoopback(origin.hostname) && isLoopback(own.hostname) && origin.port === own.port)
  );
}

/**
 * Keeps web pages out. A page that rebinds its own name to loopback shows in Host, and any other in Origin. On another
 * address the server cannot know its names, and the token does the work of the Host check.
 */
export function sameSiteOnly(boundHost: string): MiddlewareHandler {
  return async ({ req }, next) => {
    const own = parseUrl(`http://${req.header('host') ?? ''}`);
    if (!own || (isLoopback(boundHost) && !isLoopback(own.hostname))) {
      return refusal('forbidden', 'The Host header does not name this machine.');
    }
    const origin = req.header('origin');
    if (origin !== undefined && !isOwnOrigin(parseUrl(origin), own)) {
      return refusal('forbidden', 'The Origin header names another site.');
    }
    return next();
  };
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Takes the same time wherever the two differ. */
export const isSameSecret = (given: string, right: string): boolean => timingSafeEqual(digest(given), digest(right));

export function requireToken(token: string): MiddlewareHandler {
  // A header is read as Latin-1, and curl and the page send a token's UTF-8 bytes.
  const spellings = [token, Buffer.from(token).toString('latin1')];
  return async ({ req }, next) => {
    const given = /^Bearer +(.+)$/i.exec(req.header('authorization') ?? '')?.[1] ?? '';
    if (spellings.some((right) => isSameSecret(given, right))) return next();
    const message = 'This server needs its token, as "Authorization: Bearer <token>".';
    return refusal('unauthorized', message, { 'WWW-Authenticate': 'Bearer' });
  };
}

export const limitBody = bodyLimit({
  maxSize: LIMITS.httpBodyBytes,
  onError: () => refusal('too_large', `The body is over the limit of ${formatBytes(LIMITS.httpBodyBytes)}.`),
});

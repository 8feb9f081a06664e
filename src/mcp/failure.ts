import { stripVTControlCharacters } from 'node:util';
import { ProtocolError, SdkHttpError, SseError, UnauthorizedError } from '@modelcontextprotocol/client';
import { messageOf } from '../base/errors.js';
import { ServerFault } from './channel.js';
import type { Mask } from './secrets.js';

const STDERR_LINES = 20;
const LONGEST_LINE = 400;

export function httpStatusOf(error: unknown): number | undefined {
  if (error instanceof UnauthorizedError) return 401;
  if (error instanceof SseError) return error.code;
  return error instanceof SdkHttpError ? error.status : undefined;
}

function whatItDid(error: unknown): string {
  if (error instanceof ServerFault) return error.message;
  if (error instanceof ProtocolError) return `answered with the error ${error.code}: ${error.message}`;
  const status = httpStatusOf(error);
  if (status === 401 || status === 403) return `refused access with HTTP ${status}; check "server.headers"`;
  if (status !== undefined) return `answered with HTTP ${status}`;
  // fetch says only "fetch failed", and keeps the reason in its cause.
  if (error instanceof TypeError && error.cause instanceof Error) {
    return `could not be reached: ${error.cause.message || (error.cause as NodeJS.ErrnoException).code}`;
  }
  return `did not answer as an MCP server: ${messageOf(error).replace(/\s+/g, ' ')}`;
}

function tidy(line: string): string {
  const plain = stripVTControlCharacters(line)
    .replace(/\p{Cc}/gu, ' ')
    .trimEnd();
  return plain.length > LONGEST_LINE ? `${plain.slice(0, LONGEST_LINE)}…` : plain;
}

/** What went wrong, with the end of the server's standard error. Secrets are masked before anything is cut. */
export function describeFailure(subject: string, error: unknown, stderr: string, mask: Mask): string {
  const summary = `${mask(subject)} ${tidy(mask(whatItDid(error))).replace(/\.$/, '')}.`;
  const lines = mask(stderr).split('\n').map(tidy).filter(Boolean).slice(-STDERR_LINES);
  if (lines.length === 0) return summary;
  return [`${summary} The end of its standard error:`, ...lines.map((line) => `  | ${line}`)].join('\n');
}

import { isRecord, type Json } from '../base/json.js';
import { escapeRegExp } from '../base/wildcard.js';

/** A value to hide, and the name that stands in for it. */
export interface Secret {
  name: string;
  value: string;
}

/** Takes plain data, and gives a copy. */
export type Mask = <Data>(value: Data) => Data;

const SECRET_NAME = /key|token|secret|pass|auth|cred|cookie/i;

// Masking "1" or "true" would garble every output, so a short value is hidden only under a telling name.
const SHORTEST_NAMED_SECRET = 4;
const SHORTEST_SECRET = 8;

export function looksSecret(name: string): boolean {
  return SECRET_NAME.test(name);
}

export function worthHiding(value: string, isNamedSecret: boolean): boolean {
  return value.length >= (isNamedSecret ? SHORTEST_NAMED_SECRET : SHORTEST_SECRET);
}

/** The forms in which a server or a message is likely to echo a value. */
function spellings(value: string): string[] {
  const escape = (text: string): string => JSON.stringify(text).slice(1, -1);
  const base64 = Buffer.from(value).toString('base64');
  return [value, escape(value), escape(escape(value)), encodeURIComponent(value), base64];
}

/** A short one counts only as a word of its own: the key "test" must not rename the tool `run_tests`. */
function patternOf(secret: string): string {
  const literal = escapeRegExp(secret);
  return secret.length < SHORTEST_SECRET ? String.raw`(?<!\w)${literal}(?!\w)` : literal;
}

/** Messages cut long values short with "…", which can leave the start of a secret. */
function maskCutOff(text: string, standIns: ReadonlyMap<string, string>): string {
  const maskEnd = (piece: string): string => {
    for (const [secret, standIn] of standIns) {
      for (let length = Math.min(secret.length, piece.length); length >= SHORTEST_NAMED_SECRET; length -= 1) {
        if (piece.endsWith(secret.slice(0, length))) return piece.slice(0, -length) + standIn;
      }
    }
    return piece;
  };
  const pieces = text.split('…');
  return pieces.map((piece, index) => (index < pieces.length - 1 ? maskEnd(piece) : piece)).join('…');
}

/** Replaces each secret with `${NAME}`, in strings, keys and numbers at any depth. */
export function createMask(secrets: readonly Secret[]): Mask {
  if (secrets.length === 0) return (value) => value;
  const standIns = new Map(secrets.flatMap(({ name, value }) => spellings(value).map((form) => [form, `\${${name}}`])));
  const longestFirst = [...standIns.keys()].sort((a, b) => b.length - a.length);
  const anySecret = new RegExp(longestFirst.map(patternOf).join('|'), 'g');
  const maskText = (text: string): string =>
    maskCutOff(
      text.replace(anySecret, (secret) => standIns.get(secret)!),
      standIns,
    );
  const mask = (value: Json): Json => {
    if (typeof value === 'string') return maskText(value);
    if (typeof value === 'number') return standIns.get(String(value)) ?? value;
    if (Array.isArray(value)) return value.map(mask);
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [maskText(key), mask(item)]));
  };
  return mask as Mask;
}

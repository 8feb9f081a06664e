import { isUtf8 } from 'node:buffer';
import { PackError } from './errors.js';

export interface Encoded {
  content: string;
  encoding: 'utf-8' | 'base64';
}

/** Node skips what is not base64 and would store other bytes than were meant, so the text is checked first. */
function decodeBase64(content: string): Buffer {
  const digits = content.replace(/\s/g, '').replace(/={1,2}$/, '');
  if (/[^\w+/-]/.test(digits) || digits.length % 4 === 1) {
    throw new PackError('invalid_input', '"content" is not valid base64.');
  }
  return Buffer.from(digits, 'base64');
}

export function decodeContent(content: string, encoding: string): Buffer {
  return encoding === 'base64' ? decodeBase64(content) : Buffer.from(content);
}

/** Bytes that are not text come as base64 whatever was asked, since no other form keeps them. */
export function encodeContent(bytes: Buffer, wanted?: string): Encoded {
  const isText = wanted !== 'base64' && isUtf8(bytes);
  return isText
    ? { content: bytes.toString(), encoding: 'utf-8' }
    : { content: bytes.toString('base64'), encoding: 'base64' };
}

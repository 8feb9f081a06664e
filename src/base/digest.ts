import { hash } from 'node:crypto';

/** Equal for equal bytes, texts or JSON. */
export function digestOf(value: unknown): string {
  const content = value instanceof Uint8Array || typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return hash('sha256', content, 'hex').slice(0, 32);
}

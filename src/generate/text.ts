const SUMMARY_LENGTH = 200;

/** A schema from a server may hold anything where it should hold text. */
export function textOrEmpty(value: unknown): string {
  return typeof value === 'string' ? value.trim() : '';
}

/** Half of a surrogate pair is valid in JSON, but bundlers and `encodeURIComponent` refuse it. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\uFFFD');
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text;
}

/** The first sentence of a description, on one line. */
export function summaryOf(description: unknown): string {
  const [paragraph = ''] = textOrEmpty(description).split(/\n\s*\n/, 1);
  const [sentence = ''] = paragraph.replace(/\s+/g, ' ').split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e)\.) (?=[A-Z`])/, 1);
  return shorten(sentence, SUMMARY_LENGTH);
}

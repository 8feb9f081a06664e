import { capitalized } from '../../base/words.js';

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** A number in digits or in words, up to ninety-nine. */
export const NUMBER = String.raw`\d{1,3}(?:,\d{3})+|\d{1,6}|(?:${TENS.join('|')})(?:[- ](?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.toReversed().join('|')}`;

export function parseNumber(written: string): number {
  if (/^\d/.test(written)) return Number(written.replaceAll(',', ''));
  const valueOf = (word: string): number => (TENS.includes(word) ? (TENS.indexOf(word) + 2) * 10 : SMALL.indexOf(word));
  return written
    .toLowerCase()
    .split(/[- ]/)
    .reduce((sum, word) => sum + valueOf(word), 0);
}

/** Writes a number as another is written: in digits or in words, with its capitals. */
export function formatLike(written: string, value: number): string {
  if (/^\d/.test(written) || value > 99) return written.includes(',') ? value.toLocaleString('en-US') : String(value);
  const words =
    SMALL[value] ?? [TENS[Math.floor(value / 10) - 2], ...(value % 10 > 0 ? [SMALL[value % 10]] : [])].join('-');
  if (written === written.toUpperCase()) return words.toUpperCase();
  return /^[A-Z]/.test(written) ? capitalized(words) : words;
}

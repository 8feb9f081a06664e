const STOP_WORDS = new Set(
  `a an and are as at be been but by can do does for from had has have how i if in into is it its of on or s so than that
  the their them then there these they this to was we were what when where which while who will with you your`.split(
    /\s+/,
  ),
);

/** Chinese and Japanese are written without spaces, so there each character stands for a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}]){1,64}/gu;

/** Crude on purpose: the stem need not be a word, only the same for "store", "stores", "stored" and "storing". */
function stem(word: string): string {
  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^s])s$/, '')
    .replace(/(?<=...)(?:ing|ed|e)$/, '')
    .replace(/(?<=..)([a-z])\1$/, '$1');
}

/** The words of a text that carry its meaning, folded so that forms of one word are equal. */
export function keyWords(text: string): string[] {
  const words = text.normalize('NFKC').toLowerCase().match(WORD) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map(stem);
}

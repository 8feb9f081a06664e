/** The inside of a character class for the letters of the common scripts. `\p{L}` takes milliseconds to compile. */
export const LETTERS = String.raw`A-Za-z\u00c0-\u1fff\u3040-\ud7af`;

const LETTER = new RegExp(`[${LETTERS}]`);

export const hasLetter = (text: string): boolean => LETTER.test(text);

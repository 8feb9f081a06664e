/** Orders by code unit, so that sorted output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

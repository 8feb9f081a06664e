/** Text from a doc or a registry must not move the cursor, recolour the terminal or start a line of its own. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]/g, ' ').replace(/\p{Cc}/gu, '\uFFFD');
}

/** One word of a POSIX shell, quoted only where it must be. shell-quote would put a backslash in every `a=b`. */
export function shellWord(text: string): string {
  return /^[\w./:%@+,-][\w./:%@+,=-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

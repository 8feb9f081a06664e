/** All matches of a global pattern. `matchAll` copies the pattern at each call, which costs more than a short search. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches = [];
  pattern.lastIndex = 0;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    matches.push(found);
    if (found[0] === '') pattern.lastIndex += 1;
  }
  return matches;
}

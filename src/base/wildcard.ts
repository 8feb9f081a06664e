export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Tests a name against patterns in which `*` matches any text. */
export function wildcardMatcher(patterns: readonly string[]): (name: string) => boolean {
  const sources = patterns.map((pattern) => pattern.split(/\*+/).map(escapeRegExp).join('.*'));
  const expressions = sources.map((source) => new RegExp(`^${source}$`, 's'));
  return (name) => expressions.some((expression) => expression.test(name));
}

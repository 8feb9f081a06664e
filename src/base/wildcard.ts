/** Tests a name against patterns in which `*` matches any text. */
export function wildcardMatcher(patterns: readonly string[]): (name: string) => boolean {
  const sources = patterns.map((pattern) => pattern.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replace(/\*+/g, '.*'));
  const expressions = sources.map((source) => new RegExp(`^${source}$`, 's'));
  return (name) => expressions.some((expression) => expression.test(name));
}

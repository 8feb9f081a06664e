const MOST_REMEMBERED = 20_000;

/** Docs repeat the same few words and titles on every page, so what is worked out from one is worth keeping. */
export function remember<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  let lastText: string | undefined;
  let lastResult: T;
  return (text) => {
    if (text === lastText) return lastResult;
    let result = known.get(text) as T;
    if (result === undefined && !known.has(text)) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      result = compute(text);
      known.set(text, result);
    }
    lastText = text;
    return (lastResult = result);
  };
}

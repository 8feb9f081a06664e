const MOST_REMEMBERED = 20_000;

/** Keeps the result for each text, since docs repeat the same few words. It forgets when it is full, so it only saves time. */
export function remember<Result>(compute: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => {
    let result = known.get(key) as Result;
    if (result === undefined && !known.has(key)) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      known.set(key, (result = compute(key)));
    }
    return result;
  };
}

/** Works a result out when it is first asked for. */
export function once<Result>(compute: () => Result): () => Result {
  let result: { value: Result } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** Works a result out once for each object, and keeps it while that lives. Further arguments must not change it. */
export function perObject<Key extends object, More extends unknown[], Result>(
  compute: (key: Key, ...more: More) => Result,
): (key: Key, ...more: More) => Result {
  const known = new WeakMap<Key, Result>();
  return (key, ...more) => {
    if (!known.has(key)) known.set(key, compute(key, ...more));
    return known.get(key)!;
  };
}

/** In characters of source. Callers of the API choose sources, so there must be a bound. */
const CAPACITY = 1_000_000;
const ENTRY_SIZE = 100;

/** Remembers what sources compiled to. When full it starts over, as compiling again is cheap. */
export function cachedBySource<Compiled extends object>(
  compile: (source: string) => Compiled,
): (source: string) => Compiled {
  const cache = new Map<string, Compiled>();
  let size = 0;
  return (source) => {
    const known = cache.get(source);
    if (known) return known;

    const compiled = compile(source);
    if (size > CAPACITY) {
      cache.clear();
      size = 0;
    }
    cache.set(source, compiled);
    size += source.length + ENTRY_SIZE;
    return compiled;
  };
}

import { LRUCache } from 'lru-cache';

/** Remembers what recent sources compiled to. Callers of the API choose sources, hence the bound. */
export function cachedBySource<Compiled extends object>(
  compile: (source: string) => Compiled,
): (source: string) => Compiled {
  const cache = new LRUCache<string, Compiled>({
    maxSize: 1_000_000,
    sizeCalculation: (_compiled, source) => source.length + 100,
    memoMethod: (source) => compile(source),
  });
  return (source) => cache.memo(source);
}

import type { execute } from '#shared/engine/execute';
import type { preview } from '#shared/engine/preview';

interface Engine {
  readonly execute: typeof execute;
  readonly preview: typeof preview;
}

let engine: Engine | undefined;

/** A list needs no rules, so the first screen does not wait for them. Only one call awaits I/O. */
export async function loadEngine(): Promise<Engine> {
  if (engine) return engine;
  const [{ execute }, { preview }] = await Promise.all([
    import('#shared/engine/execute'),
    import('#shared/engine/preview'),
  ]);
  return (engine = { execute, preview });
}

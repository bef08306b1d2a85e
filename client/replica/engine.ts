import type { execute } from '#shared/engine/execute';
import type { preview } from '#shared/engine/preview';
import type { editsOf, keepPaths } from '#shared/engine/settle';
import type { mergeValues } from '#shared/fields/merge';

interface Engine {
  readonly execute: typeof execute;
  readonly preview: typeof preview;
  readonly editsOf: typeof editsOf;
  readonly keepPaths: typeof keepPaths;
  readonly mergeValues: typeof mergeValues;
}

let engine: Engine | undefined;

/** A form opens without the rules, which only a tap needs. */
export async function loadPreview(): Promise<typeof preview> {
  return (engine ?? (await import('#shared/engine/preview'))).preview;
}

/** A list needs no rules or schemas, so it does not wait for them. Once here, they await no I/O. */
export async function loadEngine(): Promise<Engine> {
  if (engine) return engine;
  const [{ execute }, { preview }, { editsOf, keepPaths }, { mergeValues }] = await Promise.all([
    import('#shared/engine/execute'),
    import('#shared/engine/preview'),
    import('#shared/engine/settle'),
    import('#shared/fields/merge'),
  ]);
  return (engine = { execute, preview, editsOf, keepPaths, mergeValues });
}

import { deepEqual } from 'fast-equals';
import { untrack } from 'svelte';

/**
 * A value that hundreds of controls read. Svelte visits every reader of a `$derived` whenever its
 * inputs stir, even if it comes out the same. The readers of this hear only of real changes.
 */
export class Steady<T> {
  current: T;

  constructor(read: () => T, isSame: (a: T, b: T) => boolean = deepEqual) {
    let last = untrack(read);
    this.current = $state.raw(last);
    $effect.pre(() => {
      const value = read();
      if (!isSame(last, value)) this.current = last = value;
    });
  }
}

/** `deepEqual` would compare each member with every other. */
export function isSameSet(a?: ReadonlySet<string>, b?: ReadonlySet<string>): boolean {
  return a?.size === b?.size && [...(a ?? [])].every((member) => b?.has(member));
}

import { deepEqual } from 'fast-equals';

/** For `$derived.by`: an equal result is given as the same object, and so wakes no reader. */
export function steady<T>(read: () => T, isSame: (a: T, b: T) => boolean = deepEqual): () => T {
  let last: { value: T } | undefined;
  return () => {
    const value = read();
    if (!last || !isSame(last.value, value)) last = { value };
    return last.value;
  };
}

/** `deepEqual` would compare each member with every other. */
export function isSameSet(a?: ReadonlySet<string>, b?: ReadonlySet<string>): boolean {
  return a?.size === b?.size && [...(a ?? [])].every((member) => b?.has(member));
}

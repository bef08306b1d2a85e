import { deepEqual } from 'fast-equals';
import { appFile } from '../model/app-file';

/** Whether two app files say the same, though one may spell out what the other leaves to a default. */
export function isSameApp(first: object, second: object): boolean {
  if (deepEqual(first, second)) return true;
  const [a, b] = [first, second].map((file) => appFile.safeParse({ format: 1, ...file }).data);
  return a !== undefined && deepEqual(a, b);
}

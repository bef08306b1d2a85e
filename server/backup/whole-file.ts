import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '#shared/model/problem';
import { flushFolder } from '../files/disk';

export const PARTIAL = '.partial';

export function refuseToOverwrite(path: string): void {
  if (existsSync(path)) {
    throw new Refusal('conflict', `${path} exists already. Choose another name.`);
  }
  if (!existsSync(dirname(path))) {
    throw new Refusal('not_found', `There is no folder ${dirname(path)}.`);
  }
}

/** The file gets its name only once it is on disk and has passed `check`. Only its owner can read it. */
export async function writeWhole<T>(
  path: string,
  bytes: AsyncIterable<Uint8Array>,
  check: (partial: string) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const partial = `${path}.${randomUUID().slice(0, 8)}${PARTIAL}`;
  try {
    const file = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
    await pipeline(bytes, file, { signal });
    const result = await check(partial);
    await rename(partial, path);
    await flushFolder(dirname(path));
    return result;
  } finally {
    await rm(partial, { force: true });
  }
}

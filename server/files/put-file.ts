import { randomUUID } from 'node:crypto';
import type { FileStore } from './file-store';

export interface StoredFile {
  readonly hash: string;
  readonly bytes: AsyncIterable<Uint8Array>;
}

/** False, with nothing stored, if its bytes do not match its hash. */
export async function putFile(store: FileStore, { hash, bytes }: StoredFile): Promise<boolean> {
  const upload = randomUUID();
  try {
    await store.write(upload, 0, bytes);
    return (await store.finish(upload, hash)) !== undefined;
  } finally {
    await store.abandon(upload);
  }
}

import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';

/** Copies bytes to a new private file, on disk, and resolves with their SHA-256. */
export async function spool(bytes: AsyncIterable<Uint8Array>, path: string): Promise<string> {
  const digest = createHash('sha256');
  const file = await open(path, 'wx', 0o600);
  try {
    for await (const chunk of bytes) {
      digest.update(chunk);
      await file.appendFile(chunk);
    }
    await file.sync();
  } finally {
    await file.close();
  }
  return digest.digest('hex');
}

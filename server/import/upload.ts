import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '#shared/model/problem';

export interface Upload {
  readonly path: string;
  readonly hash: string;
}

/** Keeps a request's body in a private file while `use` runs, so that it can be read twice. */
export async function withUpload<T>(
  request: IncomingMessage,
  mostBytes: number,
  use: (upload: Upload) => Promise<T>,
): Promise<T> {
  const tooLarge = new Refusal('too_large', `An import may hold at most ${mostBytes} bytes.`);
  if (Number(request.headers['content-length']) > mostBytes) throw tooLarge;

  const hash = createHash('sha256');
  async function* counted(): AsyncIterable<Buffer> {
    let size = 0;
    // The request must outlive a refusal, or the refusal could not be sent.
    for await (const bytes of request.iterator({ destroyOnReturn: false })) {
      if ((size += bytes.length) > mostBytes) throw tooLarge;
      hash.update(bytes);
      yield bytes;
    }
  }

  const folder = await mkdtemp(join(tmpdir(), 'docket-import-'));
  try {
    const path = join(folder, 'upload');
    await pipeline(counted, createWriteStream(path));
    return await use({ path, hash: hash.digest('hex') });
  } finally {
    request.resume();
    await rm(folder, { recursive: true, force: true });
  }
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { Refusal } from '#shared/model/problem';
import { atMost } from '../files/at-most';
import { spool } from '../files/spool';

export interface Upload {
  readonly path: string;
  readonly hash: string;
  remove(): Promise<void>;
}

type Body = Readable & { readonly headers?: { readonly 'content-length'?: string } };

/** Keeps a body in a private file, so that it can be read more than once. */
export async function keepUpload(body: Body, maxBytes: number): Promise<Upload> {
  const tooLarge = new Refusal('too_large', `An import may hold at most ${maxBytes} bytes.`);
  if (Number(body.headers?.['content-length']) > maxBytes) throw tooLarge;

  const folder = await mkdtemp(join(tmpdir(), 'docket-import-'));
  const path = join(folder, 'upload');
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  try {
    return { path, hash: await spool(atMost(maxBytes, body, tooLarge), path), remove };
  } catch (error) {
    body.resume();
    await remove();
    throw error;
  }
}

export async function withUpload<T>(
  body: Body,
  maxBytes: number,
  use: (upload: Upload) => Promise<T>,
): Promise<T> {
  const upload = await keepUpload(body, maxBytes);
  try {
    return await use(upload);
  } finally {
    await upload.remove();
  }
}

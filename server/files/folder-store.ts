import { randomUUID } from 'node:crypto';
import { createReadStream, mkdirSync } from 'node:fs';
import { access, constants, mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { flushFolder, statIfThere } from './disk';
import type { Content, FileStore } from './file-store';
import { spool } from './spool';

/** Files in a folder that only its owner can read. */
export class FolderStore implements FileStore {
  readonly #whole: string;
  readonly #partial: string;

  constructor(folder: string, { mayCreate = true } = {}) {
    this.#whole = join(folder, 'whole');
    this.#partial = join(folder, 'partial');
    if (!mayCreate) return;
    for (const each of [this.#whole, this.#partial]) {
      mkdirSync(each, { recursive: true, mode: 0o700 });
    }
  }

  async check(): Promise<void> {
    for (const each of [this.#whole, this.#partial]) await access(each, constants.W_OK);
  }

  async find(hash: string): Promise<Content | undefined> {
    const path = this.#pathOf(hash);
    const found = await statIfThere(path);
    const stream: Content['stream'] = (length = Infinity) =>
      createReadStream(path, { end: length - 1 });
    return found && { size: found.size, stream };
  }

  async received(upload: string): Promise<number> {
    return (await statIfThere(join(this.#partial, upload)))?.size ?? 0;
  }

  async write(upload: string, offset: number, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    const file = await open(join(this.#partial, upload), 'a', 0o600);
    try {
      await file.truncate(offset);
      for await (const chunk of bytes) await file.appendFile(chunk);
    } finally {
      await file.sync().finally(() => file.close());
    }
  }

  /** It files a copy, because another server may still have the upload open for writing. */
  async finish(upload: string, expected?: string): Promise<string | undefined> {
    const copy = randomUUID();
    try {
      const hash = await spool(this.#read(upload), join(this.#partial, copy));
      const isRight = hash === (expected ?? hash);
      if (isRight) await this.#file(copy, hash);
      await this.abandon(upload);
      return isRight ? hash : undefined;
    } finally {
      await this.abandon(copy);
    }
  }

  abandon(upload: string): Promise<void> {
    return rm(join(this.#partial, upload), { force: true });
  }

  async abandonIdle(since: number): Promise<void> {
    for await (const upload of olderThan(this.#partial, since)) await this.abandon(upload);
  }

  async *storedBefore(time: number): AsyncIterable<string> {
    for (const entry of await readdir(this.#whole, { withFileTypes: true })) {
      if (entry.isDirectory()) yield* olderThan(join(this.#whole, entry.name), time);
    }
  }

  remove(hash: string): Promise<void> {
    return rm(this.#pathOf(hash), { force: true });
  }

  async *#read(upload: string): AsyncIterable<Uint8Array> {
    yield* createReadStream(join(this.#partial, upload));
  }

  async #file(upload: string, hash: string): Promise<void> {
    const target = this.#pathOf(hash);
    await mkdir(dirname(target), { recursive: true });
    await rename(join(this.#partial, upload), target);
    for (const folder of [dirname(target), this.#whole]) await flushFolder(folder);
  }

  /** Spread over 256 folders, so that none grows too long to list. */
  #pathOf(hash: string): string {
    return join(this.#whole, hash.slice(0, 2), hash);
  }
}

async function* olderThan(folder: string, time: number): AsyncIterable<string> {
  for (const name of await readdir(folder)) {
    const found = await statIfThere(join(folder, name));
    if (found && found.mtimeMs < time) yield name;
  }
}

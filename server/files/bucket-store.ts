import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { basename } from 'node:path/posix';
import { Readable } from 'node:stream';
import { Client, type BucketItem } from 'minio';
import { Refusal } from '#shared/model/problem';
import type { Content, FileStore } from './file-store';
import { spool } from './spool';

/** The least that S3 takes. An upload holds one part in memory. */
const PART_BYTES = 5 * 1024 * 1024;

type Listed = Extract<BucketItem, { name: string }>;

/** What one write added to an unfinished upload. Its name is its offset. */
interface Piece {
  readonly name: string;
  readonly offset: number;
  readonly size: number;
}

/** Files in S3-compatible storage. Unfinished uploads are there too, so any server can go on. */
export class BucketStore implements FileStore {
  readonly #client: Client;
  readonly #bucket: string;
  readonly #whole: string;
  readonly #partial: string;

  /** Takes `https://key:secret@host/bucket/folder?region=name`. */
  static async open(url: string): Promise<BucketStore> {
    try {
      const store = new BucketStore(new URL(url));
      await store.check();
      return store;
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      throw new Refusal('invalid', `The storage for files cannot be used: ${message || code}`);
    }
  }

  private constructor(url: URL) {
    const [bucket = '', ...folders] = url.pathname
      .split('/')
      .filter(Boolean)
      .map(decodeURIComponent);
    const useSSL = url.protocol === 'https:';
    this.#client = new Client({
      endPoint: url.hostname,
      port: Number(url.port) || undefined,
      useSSL,
      accessKey: decodeURIComponent(url.username),
      secretKey: decodeURIComponent(url.password),
      region: url.searchParams.get('region') ?? 'us-east-1',
      partSize: PART_BYTES,
      transportAgent: new (useSSL ? HttpsAgent : HttpAgent)({ keepAlive: true }),
    });
    this.#bucket = bucket;
    this.#whole = [...folders, 'whole/'].join('/');
    this.#partial = [...folders, 'partial/'].join('/');
  }

  async check(): Promise<void> {
    await this.received(randomUUID());
  }

  async find(hash: string): Promise<Content | undefined> {
    const name = this.#whole + hash;
    try {
      const { size } = await this.#client.statObject(this.#bucket, name);
      const stream: Content['stream'] = (length = size) =>
        Readable.from(this.#read(name, Math.min(length, size)), { objectMode: false });
      return { size, stream };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'NotFound') return undefined;
      throw error;
    }
  }

  async received(upload: string): Promise<number> {
    return (await this.#piecesOf(upload)).reduce((sum, { size }) => sum + size, 0);
  }

  /** An object cannot be left half written, so what comes is gathered here first. */
  write(upload: string, offset: number, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    return withScratchFile(async (path) => {
      try {
        await spool(bytes, path);
      } finally {
        for (const piece of await this.#list(`${this.#partial}${upload}/`).toArray()) {
          if (Number(basename(piece.name)) > offset) await this.#remove(piece.name);
        }
        if (existsSync(path)) await this.#put(`${this.#partial}${upload}/${offset}`, path);
      }
    });
  }

  finish(upload: string, expected?: string): Promise<string | undefined> {
    return withScratchFile(async (path) => {
      const hash = await spool(this.#join(upload), path);
      const isRight = hash === (expected ?? hash);
      if (isRight) await this.#put(this.#whole + hash, path);
      await this.abandon(upload);
      return isRight ? hash : undefined;
    });
  }

  async abandon(upload: string): Promise<void> {
    for await (const { name } of this.#list(`${this.#partial}${upload}/`)) await this.#remove(name);
  }

  async abandonIdle(since: number): Promise<void> {
    const latest = new Map<string, number>();
    for await (const { name, lastModified } of this.#list(this.#partial)) {
      const [upload = ''] = name.slice(this.#partial.length).split('/');
      latest.set(upload, Math.max(latest.get(upload) ?? 0, lastModified.getTime()));
    }
    for (const [upload, time] of latest) if (time < since) await this.abandon(upload);
  }

  async *storedBefore(time: number): AsyncIterable<string> {
    for await (const { name, lastModified } of this.#list(this.#whole)) {
      if (lastModified.getTime() < time) yield basename(name);
    }
  }

  remove(hash: string): Promise<void> {
    return this.#remove(this.#whole + hash);
  }

  /** In order, each cut short where the next begins, and as far as there is no gap. */
  async #piecesOf(upload: string): Promise<Piece[]> {
    const listed: Listed[] = await this.#list(`${this.#partial}${upload}/`).toArray();
    const stored = listed.map(({ name, size }) => ({ name, size, offset: Number(basename(name)) }));
    stored.sort((a, b) => a.offset - b.offset);

    const pieces: Piece[] = [];
    let end = 0;
    for (const [index, piece] of stored.entries()) {
      if (piece.offset !== end) break;
      end = Math.min(end + piece.size, stored[index + 1]?.offset ?? Infinity);
      pieces.push({ ...piece, size: end - piece.offset });
    }
    return pieces;
  }

  async *#join(upload: string): AsyncIterable<Uint8Array> {
    for (const { name, size } of await this.#piecesOf(upload)) yield* this.#read(name, size);
  }

  async *#read(name: string, length: number): AsyncIterable<Uint8Array> {
    if (length > 0) yield* await this.#client.getPartialObject(this.#bucket, name, 0, length);
  }

  #list(prefix: string): Readable & AsyncIterable<Listed> {
    return this.#client.listObjectsV2(this.#bucket, prefix, true);
  }

  async #put(name: string, path: string): Promise<void> {
    await this.#client.fPutObject(this.#bucket, name, path);
  }

  #remove(name: string): Promise<void> {
    return this.#client.removeObject(this.#bucket, name);
  }
}

async function withScratchFile<T>(use: (path: string) => Promise<T>): Promise<T> {
  const path = join(tmpdir(), `docket-${randomUUID()}`);
  try {
    return await use(path);
  } finally {
    await rm(path, { force: true });
  }
}

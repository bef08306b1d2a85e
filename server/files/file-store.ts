import type { Readable } from 'node:stream';

export interface Content {
  readonly size: number;
  /** The bytes from the start, up to `length` of them. */
  stream(length?: number): Readable;
}

/** Where the content of files is kept, by SHA-256. Who may read what is the database's concern. */
export interface FileStore {
  /** Throws if the store cannot be reached. It writes nothing. */
  check(): Promise<void>;
  find(hash: string): Promise<Content | undefined>;
  /** How many bytes an unfinished upload has. Its name is safe as a file's. */
  received(upload: string): Promise<number>;
  /** Keeps what has come, on disk, even if `bytes` breaks off. One write at a time per upload. */
  write(upload: string, offset: number, bytes: AsyncIterable<Uint8Array>): Promise<void>;
  /** Ends an upload, and files it under its hash. Undefined, with nothing kept, if `expected` differs. */
  finish(upload: string, expected?: string): Promise<string | undefined>;
  abandon(upload: string): Promise<void>;
  /** Abandons the uploads that have not been written to since a time. */
  abandonIdle(since: number): Promise<void>;
  /** The hashes of what was last stored before a time. */
  storedBefore(time: number): AsyncIterable<string>;
  remove(hash: string): Promise<void>;
}

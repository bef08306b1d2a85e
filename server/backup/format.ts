import { createHash, type Hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import * as z from 'zod';
import type { Row } from '../store/tables';
import { Vault } from '../vault';

// A backup is a tar file, in this order: the header, the tables, the files and the summary.

/** Goes up when an earlier release would misread a backup. Migrations are counted apart. */
export const FORMAT = 1;

export const HEADER = 'docket-backup.json';
export const SUMMARY = 'summary.json';
export const TABLE_PART = /^tables\/(\w+)\/\d+\.jsonl\.gz$/;
export const FILE = /^files\/([0-9a-f]{64})$/;

export const header = z.object({
  format: z.int(),
  /** The release that wrote it. */
  docket: z.string(),
  migration: z.int().positive(),
  createdAt: z.iso.datetime(),
  keyCheck: z.string(),
  /** Left out where the key is a setting, and so is kept somewhere else. */
  key: z.string().optional(),
});

export const summary = z.object({
  tables: z.record(z.string(), z.int()),
  files: z.int(),
  /** Files that the server had lost, or whose bytes had changed, when the backup was made. */
  lostFiles: z.int(),
  sha256: z.string(),
});

export type Header = z.output<typeof header>;
export type Summary = z.output<typeof summary>;

export function keyCheckOf(key: string): string {
  return new Vault(key).derive('backup');
}

/** Covers every entry before the summary: it is the SHA-256 of what `sha256sum` prints of them. */
export class Checksum {
  readonly #whole: Hash = createHash('sha256');

  /** Passes an entry's bytes on, and tells their hash at the end. */
  async *of(
    name: string,
    bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
    onHash?: (hash: string) => void,
  ): AsyncIterable<Uint8Array> {
    const entry = createHash('sha256');
    for await (const chunk of bytes) {
      entry.update(chunk);
      yield chunk;
    }
    const hash = entry.digest('hex');
    this.#whole.update(`${hash}  ${name}\n`);
    onHash?.(hash);
  }

  end(): string {
    return this.#whole.digest('hex');
  }
}

export function packRows(rows: readonly Row[]): Promise<Buffer> {
  const lines = rows.map((row) => {
    const values = Object.entries(row).map(([column, value]) => [
      column,
      value instanceof Uint8Array ? { base64: Buffer.from(value).toString('base64') } : value,
    ]);
    return `${JSON.stringify(Object.fromEntries(values))}\n`;
  });
  return promisify(gzip)(lines.join(''));
}

export async function unpackRows(bytes: Uint8Array): Promise<Row[]> {
  const lines = (await promisify(gunzip)(bytes)).toString().split('\n').slice(0, -1);
  return lines.map((line) => {
    const row = JSON.parse(line);
    for (const [column, value] of Object.entries<{ base64?: string } | null>(row)) {
      if (value?.base64 !== undefined) row[column] = Buffer.from(value.base64, 'base64');
    }
    return row;
  });
}

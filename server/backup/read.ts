import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { buffer, json } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { extract } from 'tar-stream';
import { Refusal } from '#shared/model/problem';
import type { StoredFile } from '../files/put-file';
import { LATEST_MIGRATION } from '../store/migrate';
import type { Rows } from '../store/tables';
import type { Counts } from './contents';
import { Checksum, FILE, FORMAT, header, HEADER, summary, SUMMARY, TABLE_PART } from './format';
import { unpackRows, type Header, type Summary } from './format';

/** A backup that has been read from end to end, and found whole. */
export type Backup = Header & Summary & { readonly bytes: number };

interface Entry {
  readonly name: string;
  readonly bytes: AsyncIterable<Uint8Array>;
}

/** Each entry must be read to its end before the next is asked for. */
async function* entriesOf(path: string, signal?: AbortSignal): AsyncIterable<Entry> {
  const tar = extract();
  // An error reaches the loop below through `tar`.
  pipeline(
    createReadStream(path, { signal }),
    tar as unknown as NodeJS.WritableStream,
    () => undefined,
  );
  for await (const entry of tar) {
    yield { name: entry.header.name, bytes: entry as AsyncIterable<Uint8Array> };
  }
}

async function drain(bytes: AsyncIterable<Uint8Array>): Promise<void> {
  const chunks = bytes[Symbol.asyncIterator]();
  while (!(await chunks.next()).done);
}

export async function* rowsOf(path: string): AsyncIterable<Rows> {
  for await (const { name, bytes } of entriesOf(path)) {
    if (FILE.test(name)) return;
    const table = TABLE_PART.exec(name)?.[1];
    if (table) yield { table, rows: await unpackRows(await buffer(bytes)) };
    else await drain(bytes);
  }
}

export async function* filesOf(path: string): AsyncIterable<StoredFile> {
  for await (const { name, bytes } of entriesOf(path)) {
    const hash = FILE.exec(name)?.[1];
    if (hash) yield { hash, bytes };
    else await drain(bytes);
  }
}

/** Refuses a file that is not a backup, is damaged, or needs a newer release. */
export async function verifyBackup(path: string, signal?: AbortSignal): Promise<Backup> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new Refusal('not_found', `There is no file ${path}.`);
  const checksum = new Checksum();
  const tables: Counts = {};
  let [start, end]: [Header?, Summary?] = [];
  let files = 0;

  try {
    for await (const { name, bytes } of entriesOf(path, signal)) {
      const [table, hash] = [TABLE_PART.exec(name)?.[1], FILE.exec(name)?.[1]];
      if (!start) {
        if (name !== HEADER) break;
        start = readable(path, await json(checksum.of(name, bytes)));
      } else if (table) {
        const rows = await unpackRows(await buffer(checksum.of(name, bytes)));
        tables[table] = (tables[table] ?? 0) + rows.length;
      } else if (name === SUMMARY) {
        end = summary.parse(await json(bytes));
      } else {
        await drain(checksum.of(name, bytes, (actual) => (files += Number(actual === hash))));
      }
    }
  } catch (error) {
    // What the system could not do is the machine's fault. All else is the file's.
    const isOfSystem = error instanceof Error && 'syscall' in error;
    if (error instanceof Refusal || isOfSystem || signal?.aborted) throw error;
    end = undefined;
  }

  if (!start) throw new Refusal('invalid', `${path} is not a Docket backup.`);
  const isWhole = end?.sha256 === checksum.end() && end.files === files;
  if (!end || !isWhole || !isDeepStrictEqual(end.tables, tables)) {
    throw new Refusal('invalid', `${path} is damaged or incomplete. Use another backup.`);
  }
  return { ...start, ...end, bytes: found.size };
}

function readable(path: string, content: unknown): Header {
  const { format, docket, migration = 0 } = header.partial().parse(content);
  if ((format ?? 0) <= FORMAT && migration <= LATEST_MIGRATION) return header.parse(content);
  const message = `${path} was made by a newer version of Docket (${docket}). Upgrade to open it.`;
  throw new Refusal('invalid', message);
}

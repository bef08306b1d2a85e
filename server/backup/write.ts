import { pipeline } from 'node:stream/promises';
import { pack, type Pack } from 'tar-stream';
import { version } from '../../package.json';
import type { FileStore } from '../files/file-store';
import type { Database } from '../store/database';
import { wholeFiles } from '../store/files';
import { lastMigration } from '../store/migrate';
import { allRows } from '../store/tables';
import { Checksum, FORMAT, HEADER, keyCheckOf, packRows, SUMMARY } from './format';
import type { Header, Summary } from './format';
import { verifyBackup, type Backup } from './read';
import { writeWhole } from './whole-file';

/** What a backup is made of. On SQLite a snapshot holds up the next, so the database is its own. */
export interface Source {
  readonly database: Database;
  /** Without it, the backup can be restored only where the files still are. */
  readonly files?: FileStore;
  readonly key: string;
  /** A key from `secret.key` would be lost with the machine, so it goes in the backup. */
  readonly includesKey: boolean;
}

/** Writes one snapshot while servers go on working, and reads it back before it gets its name. */
export async function writeBackup(
  source: Source,
  path: string,
  now: number,
  signal?: AbortSignal,
): Promise<Backup> {
  const archive = new Archive();
  const filling = fill(archive, source, now).catch((error) => archive.tar.destroy(error));
  try {
    const bytes = archive.tar as AsyncIterable<Uint8Array>;
    return await writeWhole(path, bytes, (partial) => verifyBackup(partial, signal), signal);
  } finally {
    archive.tar.destroy();
    await filling;
  }
}

class Archive {
  readonly tar: Pack = pack();
  readonly checksum = new Checksum();

  /** Resolves with the hash of the bytes. */
  async add(
    name: string,
    size: number,
    bytes: AsyncIterable<Uint8Array> | Uint8Array[],
  ): Promise<string> {
    let hash = '';
    const entry = this.tar.entry({ name, size, mode: 0o600, type: 'file' });
    const summed = this.checksum.of(name, bytes, (found) => (hash = found));
    await pipeline(summed, entry as unknown as NodeJS.WritableStream);
    return hash;
  }

  async addBytes(name: string, bytes: Uint8Array): Promise<void> {
    await this.add(name, bytes.length, [bytes]);
  }
}

function json(value: Header | Summary): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

async function fill(archive: Archive, source: Source, now: number): Promise<void> {
  const { database, files, key } = source;
  const totals: Omit<Summary, 'sha256'> = { tables: {}, files: 0, lostFiles: 0 };

  await database.snapshot(async (sql) => {
    const header = {
      format: FORMAT,
      docket: version,
      migration: await lastMigration(sql),
      createdAt: new Date(now).toISOString(),
      keyCheck: keyCheckOf(key),
      ...(source.includesKey && { key }),
    };
    await archive.addBytes(HEADER, json(header));
    for await (const { table, rows } of allRows(sql)) {
      const before = totals.tables[table] ?? 0;
      const name = `tables/${table}/${String(before).padStart(10, '0')}.jsonl.gz`;
      await archive.addBytes(name, await packRows(rows));
      totals.tables[table] = before + rows.length;
    }
  });

  // A file that a document has held never changes or goes, so the snapshot need not last this long.
  if (files) {
    for await (const hash of wholeFiles(database.reader)) {
      const content = await files.find(hash);
      const found = content && (await archive.add(`files/${hash}`, content.size, content.stream()));
      totals[found === hash ? 'files' : 'lostFiles'] += 1;
    }
  }
  archive.tar.entry(
    { name: SUMMARY, mode: 0o600 },
    json({ ...totals, sha256: archive.checksum.end() }),
  );
  archive.tar.finalize();
}

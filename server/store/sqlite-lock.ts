import { writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

/** Long enough for one of two that ask together to win. */
const PATIENCE_MILLISECONDS = 500;

/**
 * Locks an empty file, and gives the way to unlock it, or undefined if another process has it. The
 * lock is the system's, so it ends with its process, however that ends.
 */
export function lockFile(file: string): (() => void) | undefined {
  writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  const handle = new Sqlite(file, { timeout: PATIENCE_MILLISECONDS });
  try {
    handle.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void handle.close();
  } catch (error) {
    handle.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

import Sqlite from 'better-sqlite3';

export type Scratch = Sqlite.Database;

/** A private database for what is too large for memory. Its file is gone once it is closed. */
export function openScratch(schema: string): Scratch {
  const scratch = new Sqlite('');
  // Nothing here needs to outlive a crash, so it is one transaction that is never committed.
  return scratch.exec(`PRAGMA journal_mode = OFF; BEGIN; ${schema}`);
}

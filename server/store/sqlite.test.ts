import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlite } from './sqlite';
import { storeContract } from './testing/contract';

function fileInScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'docket-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'docket.db');
}

storeContract('SQLite', () => {
  const file = fileInScratch();
  return () => openSqlite(file);
});

test('G3: a write that follows a rollback by SQLite itself does not commit alone', async () => {
  const database = openSqlite(fileInScratch());
  onTestFinished(() => database.close());
  await database.transaction((sql) => sql.run('CREATE TABLE letters (letter TEXT PRIMARY KEY)'));
  const add = (sql, letter) => sql.run('INSERT OR ROLLBACK INTO letters VALUES (?)', letter);
  const attempt = database.transaction((sql) => Promise.all([...'aab'].map((it) => add(sql, it))));
  await expect(attempt).rejects.toThrow('UNIQUE');
  expect(await database.reader.all('SELECT * FROM letters')).toEqual([]);
});

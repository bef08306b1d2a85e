import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openSqlite } from './sqlite';
import { storeContract } from './testing/contract';

storeContract('SQLite', () => {
  const folder = mkdtempSync(join(tmpdir(), 'docket-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return () => openSqlite(join(folder, 'docket.db'));
});

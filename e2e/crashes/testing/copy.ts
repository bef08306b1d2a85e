import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { queryAt } from '../../../server/store/testing/postgres';

/** Copies a stopped server's data behind its back. Resolves with a function that puts it back. */
export function keepCopy({ data, databaseUrl }) {
  return databaseUrl ? copyDatabase(databaseUrl) : copyFolder(data);
}

async function copyFolder(data) {
  const copy = await mkdtemp(join(tmpdir(), 'docket-copy-'));
  onTestFinished(() => rm(copy, { recursive: true }));
  await cp(data, copy, { recursive: true });
  return async () => {
    await rm(data, { recursive: true });
    await cp(copy, data, { recursive: true });
  };
}

async function copyDatabase(url) {
  const name = new URL(url).pathname.slice(1);
  const run = (text) => queryAt(new URL('postgres', url).href, text);
  await run(`CREATE DATABASE ${name}_copy TEMPLATE ${name}`);
  return async () => {
    await run(`DROP DATABASE ${name}`);
    await run(`ALTER DATABASE ${name}_copy RENAME TO ${name}`);
  };
}

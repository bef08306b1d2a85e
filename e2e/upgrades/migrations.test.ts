import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import purchasing from '../../examples/purchasing.json';
import { backUp, withDatabase } from '../../server/backup/installation';
import { restoreBackup } from '../../server/backup/restore';
import { newMachine, scratch } from '../../server/backup/testing/backed-up';
import { docket } from '../../server/cli/testing/command';
import { closeCore } from '../../server/core';
import { openDataFolder } from '../../server/data-folder';
import {
  lastMigration,
  LATEST_MIGRATION,
  migrate,
  MIGRATIONS,
  migrateTo,
} from '../../server/store/migrate';
import { allRows } from '../../server/store/tables';
import { startTestServer } from '../../server/testing/server';

const NEWER = 'A newer version of Docket has used this database. Upgrade to open it.';

const madeUp = ({ types }) => [
  `ALTER TABLE documents ADD COLUMN origin ${types.text}`,
  'UPDATE documents SET origin = created_by',
];

async function openWithBudget() {
  const server = await startTestServer({ app: purchasing });
  await server.admin.create('budget', { name: 'Plant', amount: 100 });
  return server;
}

function upgrade(installation, ...more) {
  return withDatabase(installation, (database) => migrate(database, [...MIGRATIONS, ...more]));
}

function settingsOf({ databaseUrl }) {
  return databaseUrl ? { DOCKET_DATABASE_URL: databaseUrl } : {};
}

function contentsOf(installation) {
  return withDatabase(installation, (database) =>
    database.snapshot(async (sql) => {
      const pages = [];
      for await (const page of allRows(sql)) pages.push(page);
      return pages;
    }),
  );
}

test('the list of migrations is in the order of their files', async () => {
  const files = (await readdir(join(import.meta.dirname, '../../server/store/migrations'))).sort();
  const expected = MIGRATIONS.map(({ name }, index) => {
    const words = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return `${String(index + 1).padStart(4, '0')}-${words}.ts`;
  });
  expect(files).toEqual(expected);
});

test('G11: a further migration keeps the data, and runs once though several ask', async () => {
  const server = await openWithBudget();
  await server.stop();
  const { databaseUrl } = server;
  // Connections to SQLite in one thread cannot wait for each other.
  await Promise.all([upgrade(server, madeUp), databaseUrl && upgrade(server, madeUp)]);
  await upgrade(server, madeUp);
  const rows = await withDatabase(server, ({ reader }) =>
    reader.all('SELECT type, origin, migration FROM documents, head'),
  );
  expect(rows).toEqual([{ type: 'budget', origin: 'admin', migration: LATEST_MIGRATION + 1 }]);
});

test('G11: a migration that fails undoes the whole upgrade, and this release goes on', async () => {
  const server = await openWithBudget();
  await server.stop();
  const before = await contentsOf(server);
  const failing = () => ['DROP TABLE history', 'UPDATE missing SET anything = 1'];
  await expect(upgrade(server, madeUp, failing)).rejects.toThrow(
    new RegExp(`^Migration ${LATEST_MIGRATION + 2} failed, and the database is as it was.*missing`),
  );
  expect(await contentsOf(server)).toEqual(before);
  await server.start();
  expect(await server.admin.list('budget')).toHaveLength(1);
});

test('a server writes nothing once a newer one has migrated its database', async () => {
  const server = await openWithBudget();
  const { committer } = server.core;
  const replaced = once(committer, 'replaced');
  await upgrade(server, madeUp);
  const write = committer.write(({ sql }) => sql.run('DELETE FROM documents'));
  await expect(write).rejects.toThrow(NEWER);
  await replaced;
  expect(await server.core.database.reader.all('SELECT id FROM documents')).toHaveLength(1);
  await server.stop();
  server.errors.length = 0;
});

test('a running server ends, with the reason, when a newer one has migrated', async () => {
  const machine = await newMachine();
  const serving = docket(['serve', '--data', machine.data], settingsOf(machine));
  await serving.address();
  await upgrade(machine, madeUp);
  const { code, output } = await serving.ended;
  expect([code, output.trim().split('\n').at(-1)]).toEqual([1, NEWER]);
});

test('every command refuses a newer schema in one line, and changes nothing', async () => {
  const server = await openWithBudget();
  await server.stop();
  const folder = await scratch();
  await backUp(server, join(folder, 'old.tar'), 0);
  await upgrade(server, madeUp);
  const before = await contentsOf(server);

  const commands = [
    ['serve'],
    ['apply', 'examples/booking.json'],
    ['password', 'admin'],
    ['backup', join(folder, 'new.tar')],
    ['export', join(folder, 'all.zip')],
  ];
  // On SQLite a restore is the way back, and sets the newer database aside.
  if (server.databaseUrl) commands.push(['restore', join(folder, 'old.tar'), '--replace']);
  const run = (words, settings) =>
    docket([...words, '--data', server.data], settings, 'seven green kettles\n').ended;
  const refused = { code: 1, output: `${NEWER}\n` };
  for (const words of commands) {
    expect(await run(words, settingsOf(server)), words[0]).toEqual(refused);
  }
  if (!server.databaseUrl) {
    const neverOpened = { DOCKET_DATABASE_URL: `postgres:///unused?host=${folder}` };
    expect(await run(['move-to-postgres'], neverOpened)).toEqual(refused);
  }
  expect(await contentsOf(server)).toEqual(before);
  expect(await readdir(folder)).toEqual(['old.tar']);
}, 600_000);

test('G11: SQLite is backed up before it is migrated, and that backup can be restored', async () => {
  const installation = { data: await scratch() };
  const copy = join(installation.data, 'before-upgrade.tar');
  const open = async ({ data }) => closeCore(await openDataFolder(data));
  await withDatabase(installation, (database) =>
    database.transaction(async (sql) => {
      await migrateTo(sql, LATEST_MIGRATION - 1);
      await sql.run("INSERT INTO sequences VALUES ('job.number', 7)");
    }),
  );
  await open(installation);
  expect(await withDatabase(installation, (it) => lastMigration(it.reader))).toBe(LATEST_MIGRATION);

  await withDatabase(installation, ({ reader }) => reader.run('DELETE FROM sequences'));
  await upgrade(installation, madeUp);
  const { backup } = await restoreBackup(copy, installation, { replace: true });
  expect(backup.migration).toBe(LATEST_MIGRATION - 1);
  expect(await contentsOf(installation)).toContainEqual({
    table: 'sequences',
    rows: [{ name: 'job.number', last: 7 }],
  });

  const fresh = { data: await scratch() };
  await open(fresh);
  await open(fresh);
  expect(existsSync(join(fresh.data, 'before-upgrade.tar'))).toBe(false);
});

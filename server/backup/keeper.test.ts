import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addBackup } from '../store/backups';
import { startTestServer } from '../testing/server';
import { BackupKeeper } from './keeper';
import { verifyBackup } from './read';
import { installationOf, scratch } from './testing/backed-up';

const DAY = 86_400_000;

async function openKeeper(settings) {
  const clock = { now: Date.parse('2027-04-03T09:00:00Z') };
  const server = await startTestServer({ now: () => clock.now, ...settings });
  async function tick(keepers = [server.backups]) {
    await Promise.all(keepers.map((keeper) => keeper.tick()));
    await Promise.all(keepers.map((keeper) => keeper.idle()));
    return server.admin.call('GET', '/backups');
  }
  return { server, clock, tick };
}

test('each time on the schedule gets one backup from two servers, and only the newest are kept', async () => {
  const backupFolder = await scratch();
  const settings = { backupFolder, backupSchedule: '30 2 * * *', backupKeep: 2 };
  const { server, clock, tick } = await openKeeper(settings);
  const other = new BackupKeeper(server.core, { ...installationOf(server), ...settings });
  await writeFile(join(backupFolder, 'by-hand.tar'), '');

  for (const days of [0, 0, 1, 0, 3, 0]) {
    clock.now += days * DAY;
    await tick([server.backups, other]);
  }
  await other.close();
  const { backups, next } = await tick();
  expect(backups.map(({ state }) => state)).toEqual(['done', 'done', 'done']);
  expect(next).toBe('2027-04-08T02:30:00.000Z');
  const names = await readdir(backupFolder);
  expect(names).toEqual([
    'by-hand.tar',
    'docket-2027-04-04T090000.000Z.tar',
    'docket-2027-04-07T090000.000Z.tar',
  ]);
  expect((await verifyBackup(join(backupFolder, names[2]))).tables.users).toBe(1);
});

test('G10: a backup that fails shows its cause, and the admins are told', async () => {
  const backupFolder = join(await scratch(), 'a file');
  await writeFile(backupFolder, '');
  const { server, tick } = await openKeeper({ backupFolder });
  await server.admin.call('POST', '/backups');
  const { backups } = await tick();
  expect(backups).toMatchObject([
    { state: 'failed', startedBy: 'admin', note: expect.stringContaining(backupFolder) },
  ]);
  await server.settle();
  expect(JSON.stringify(await server.admin.call('GET', '/notifications'))).toContain(
    'backup has failed',
  );
});

test('G10: a backup that died with its server is shown as failed, and holds up no other', async () => {
  const { server, clock, tick } = await openKeeper({});
  const dead = { id: '0', startedBy: null, startedAt: new Date(clock.now).toISOString() };
  await server.core.committer.write(({ sql }) => addBackup(sql, dead));
  expect((await server.admin.send('POST', '/backups')).status).toBe(409);
  clock.now += 120_000;
  await tick();
  await server.admin.call('POST', '/backups');
  expect((await tick()).backups.map(({ state }) => state)).toEqual(['done', 'failed']);
});

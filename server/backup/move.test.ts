import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { download, evidenceApp, upload } from '../files/testing/evidence';
import { findPostgres, startPostgres } from '../store/testing/postgres';
import { Client } from '../testing/client';
import { PASSWORD } from '../testing/server';
import { backUp } from './installation';
import { moveToPostgres } from './move';
import { restoreBackup } from './restore';
import { scratch, serve } from './testing/backed-up';

describe.skipIf(!findPostgres())('between SQLite and PostgreSQL', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
    return postgres.close;
  }, 120_000);

  async function openOnSqlite() {
    const data = await scratch();
    const server = await serve({ data, adminPassword: PASSWORD });
    const admin = await server.signIn('admin');
    await admin.publish(evidenceApp());
    const photo = await upload(admin, 'a photo');
    const job = await admin.create('job', { files: [photo], defects: [{ photo: [photo] }] });
    return {
      server,
      admin,
      job,
      photo,
      target: { data, databaseUrl: await postgres.createDatabase() },
    };
  }

  test('G11: a move keeps the epoch and the sign-ins, and leaves SQLite as it was', async () => {
    const { server, admin, job, photo, target } = await openOnSqlite();
    await expect(moveToPostgres(target)).rejects.toThrow(/Stop every server/);
    await server.close();
    const sqlite = () => readFile(join(target.data, 'docket.sqlite'));
    const before = await sqlite();

    expect(await moveToPostgres(target)).toMatchObject({ tables: { documents: 1 }, files: 1 });
    expect((await sqlite()).equals(before)).toBe(true);
    await expect(moveToPostgres(target)).rejects.toThrow(/not empty/);

    const moved = await serve(target);
    const same = new Client(moved.url, admin.token);
    expect(moved.core.committer.head.epoch).toBe(server.core.committer.head.epoch);
    expect(await same.list('job', { filter: 'worker = "admin"' })).toEqual([job]);
    expect(await (await download(same, photo)).text()).toBe('a photo');
    expect((await same.act(job, 'finish')).status).toBe('done');
  });

  test('the indexes of fields come along in a move and in a restore', async () => {
    const { server, admin, target } = await openOnSqlite();
    const app = evidenceApp();
    app.types[0].fields.push({ name: 'serial', type: 'text', indexed: true });
    await admin.publish(app);
    await server.close();
    const [file, restored] = [join(target.data, 'backup.tar'), { data: await scratch() }];
    await backUp({ data: target.data }, file, 0);
    await restoreBackup(file, restored);
    await moveToPostgres(target);

    const lists = [
      [restored, 'SELECT name FROM sqlite_schema'],
      [target, 'SELECT indexname AS name FROM pg_indexes'],
    ];
    for (const [installation, query] of lists) {
      const rows = await (await serve(installation)).core.database.reader.all(query);
      const names = ['documents by text serial', 'documents by text worker'];
      expect(rows.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
    }
  });

  test('a backup of either database restores to the other', async () => {
    const { job, target } = await openOnSqlite();
    const [there, back] = ['there', 'back'].map((name) => join(target.data, `${name}.tar`));
    await backUp({ data: target.data }, there, 0);
    const onPostgres = { ...target, data: await scratch() };
    await restoreBackup(there, onPostgres);
    await backUp(onPostgres, back, 0);
    const onSqlite = { data: await scratch() };
    await restoreBackup(back, onSqlite);
    for (const installation of [onPostgres, onSqlite]) {
      const admin = await (await serve(installation)).signIn('admin');
      expect(await admin.read(job)).toEqual(job);
      expect((await admin.edit(job, { files: null })).version).toBe(2);
    }
  });
});

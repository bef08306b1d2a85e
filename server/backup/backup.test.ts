import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { addFirstAdmin } from '../auth/users';
import { download, named, openEvidence, upload } from '../files/testing/evidence';
import { startMinio } from '../files/testing/minio';
import { renewEpoch } from '../store/head';
import { LATEST_MIGRATION, migrateTo, tablesIn } from '../store/migrate';
import { countRows } from '../store/tables';
import { isOnPostgres } from '../store/testing/chosen';
import { Client } from '../testing/client';
import { PASSWORD } from '../testing/server';
import { backUp, withDatabase } from './installation';
import { restoreBackup } from './restore';
import { backedUp, installationOf, newMachine, scratch, serve } from './testing/backed-up';

async function openWithWork(options = {}) {
  const { server, ann } = await openEvidence(undefined, options);
  const photo = await upload(ann, 'the bytes of a photo');
  const job = await ann.create('job', { files: [photo] });
  await server.admin.call('PUT', '/secrets/token', { value: 'hush-hush' });
  return { server, ann, job, photo };
}

const statusOf = async (url, { token }) => (await new Client(url, token).send('GET', '/me')).status;

test('G11: a backup brings documents, history, files and secrets to a new machine', async () => {
  const { server, ann, job, photo } = await openWithWork();
  const { file } = await backedUp(server);
  expect((await stat(file)).mode & 0o077).toBe(0);

  const machine = await newMachine();
  await restoreBackup(file, machine);
  const { core, signIn, url } = await serve(machine);
  const again = await signIn('ann');
  expect(await again.read(job)).toEqual(job);
  expect(await again.history(job)).toEqual(await ann.history(job));
  expect(await (await download(again, photo)).text()).toBe('the bytes of a photo');
  expect(core.vault.open(core.committer.config.secrets.get('token').sealed)).toBe('hush-hush');
  expect(core.committer.head.epoch).not.toBe(server.core.committer.head.epoch);
  // Nothing here says whether it has been revoked since.
  expect(await statusOf(url, ann)).toBe(401);
});

test.each([
  ['a bucket', 'a folder'],
  ['a folder', 'a bucket'],
])('G11: a backup takes files from %s, and puts them back in %s', async (from, to) => {
  const minio = await startMinio();
  onTestFinished(minio.close);
  const filesIn = (place) => (place === 'a bucket' ? { filesUrl: minio.folder() } : {});
  const source = filesIn(from);
  const { server, photo } = await openWithWork(source);
  const { file } = await backedUp(server, source);

  const machine = { ...(await newMachine()), ...filesIn(to) };
  await restoreBackup(file, machine);
  const restored = await serve(machine);
  const again = await restored.signIn('ann');
  expect(await (await download(again, photo)).text()).toBe('the bytes of a photo');
});

test('a backup has every table of the database, and tar and gzip can read it', async () => {
  const { server } = await openWithWork();
  const { reader } = server.core.database;
  const present = (await reader.all(reader.dialect.tables)).map(({ name }) => name);
  expect((await tablesIn(reader)).sort()).toEqual(present.sort());

  const { file } = await backedUp(server);
  const script = 'tar -xOf "$0" tables/users/0000000000.jsonl.gz | gunzip';
  const lines = String(execFileSync('sh', ['-c', script, file]))
    .trim()
    .split('\n');
  expect(lines.map((line) => JSON.parse(line).username)).toEqual(['admin', 'ann', 'bob', 'olga']);
});

test('a backup that is made during writes is of one moment', async () => {
  const { server, ann } = await openWithWork();
  let isWriting = true;
  const write = async () => {
    while (isWriting) await ann.create('job');
  };
  const writers = Promise.all([write(), write(), write()]);
  for (let made = 0; made < 30; made += 1) await ann.create('job');
  const { tables } = (await backedUp(server)).backup;
  isWriting = false;
  await writers;
  expect(tables.history).toBe(tables.documents);
  expect(await countRows(server.core.database.reader, 'documents')).toBeGreaterThan(
    tables.documents,
  );
});

test('a file that is damaged, cut short, foreign or newer is refused, and nothing changes', async () => {
  const { server } = await openWithWork();
  const { file } = await backedUp(server);
  const bytes = await readFile(file);
  const swap = (from, to) => Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');
  const inTable = Buffer.from(bytes);
  inTable[bytes.indexOf('tables/documents') + 540] ^= 1;
  const cases = [
    [swap('bytes of a photo', 'bytes of a phono'), /damaged/],
    [swap('"createdAt": "2', '"createdAt": "1'), /damaged/],
    [inTable, /damaged/],
    [bytes.subarray(0, bytes.indexOf('summary.json')), /damaged/],
    [bytes.subarray(0, bytes.length / 2 + 7), /damaged/],
    [swap('"format": 1', '"format": 2'), /newer version/],
    [swap(`"migration": ${LATEST_MIGRATION}`, '"migration": 99'), /newer version/],
    [Buffer.from('name,age\n'.repeat(500)), /not a Docket backup/],
    [Buffer.alloc(0), /not a Docket backup/],
  ];
  const machine = await newMachine();
  for (const [content, message] of cases) {
    await writeFile(file, content);
    await expect(restoreBackup(file, machine, { replace: true })).rejects.toThrow(message);
  }
  expect(existsSync(machine.data)).toBe(false);
});

test('a backup that breaks off leaves no file', async () => {
  const { server } = await openWithWork();
  const folder = await scratch();
  const stopping = new AbortController();
  const writing = backUp(installationOf(server), join(folder, 'b.tar'), 0, stopping.signal);
  stopping.abort();
  await expect(writing).rejects.toThrow(/abort/);
  expect(await readdir(folder)).toEqual([]);
});

test('a file that the server has lost is counted, and holds no backup up', async () => {
  const { server, ann, photo } = await openWithWork();
  await upload(ann, 'another');
  await server.core.files.remove(photo.hash);
  const { hash } = named('another');
  await writeFile(join(server.data, 'files/whole', hash.slice(0, 2), hash), 'rotten');
  expect((await backedUp(server)).backup.lostFiles).toBe(2);
});

test('a restore needs the server stopped and leave to replace, and keeps what it replaces', async () => {
  const { server, ann, job } = await openWithWork();
  const { file, restore } = await backedUp(server);
  const later = await ann.create('job');
  const installation = installationOf(server);
  await expect(restoreBackup(file, installation, { replace: true })).rejects.toThrow(/Stop every/);
  await server.stop();
  await expect(restoreBackup(file, installation)).rejects.toThrow(/--replace/);

  const { aside } = await restore();
  expect(await ann.list('job')).toEqual([job]);
  await server.stop();
  await restoreBackup(aside, installation, { replace: true });
  await server.start();
  expect(await ann.list('job')).toEqual([job, later]);
});

test('G6: what was revoked after the backup stays revoked', async () => {
  const { server, ann } = await openWithWork();
  const { restore } = await backedUp(server);
  await server.admin.call('PATCH', '/users/bob', { active: false });
  await server.as('olga').send('POST', '/logout');
  await restore();
  const clients = [ann, server.as('bob'), server.as('olga')];
  expect(await Promise.all(clients.map((it) => statusOf(server.url, it)))).toEqual([200, 401, 401]);
  expect(server.core.committer.config.users.get('bob').active).toBe(false);
});

test('G6: a restore leaves a user only the rights that they had both then and since', async () => {
  const { server } = await openWithWork();
  const change = (name, rights) => server.admin.call('PATCH', `/users/${name}`, rights);
  await change('bob', { admin: true, groups: ['north', 'south'] });
  const { restore } = await backedUp(server);
  await change('bob', { admin: false, groups: ['south', 'west'] });
  await change('olga', { admin: true });
  await restore();
  const { users } = server.core.committer.config;
  expect(users.get('bob')).toMatchObject({ admin: false, groups: ['south'] });
  expect(users.get('olga').admin).toBe(false);
});

test('a restore that leaves no admin lets the first be set up again', async () => {
  const { server } = await openWithWork();
  const { restore } = await backedUp(server);
  await server.admin.call('PATCH', '/users/bob', { admin: true });
  await server.admin.call('PATCH', '/users/admin', { admin: false });
  await restore();
  const { committer } = server.core;
  await committer.write((transaction) => addFirstAdmin(transaction, 'a hash'));
  expect([...committer.config.users.filter((it) => it.admin).keys()]).toEqual(['admin']);
});

test('G6: a password that was replaced after the backup does not come back', async () => {
  const { server } = await openWithWork();
  const { restore } = await backedUp(server);
  await server.admin.call('PATCH', '/users/bob', { password: 'nine blue teapots' });
  await restore();
  const signIn = (password) =>
    server.anonymous.send('POST', '/login', { username: 'bob', password });
  expect((await signIn(PASSWORD)).status).toBe(401);
  expect((await signIn('nine blue teapots')).status).toBe(200);
});

test.skipIf(isOnPostgres)('a database that cannot be read is moved aside', async () => {
  const { server, job } = await openWithWork();
  const { file } = await backedUp(server);
  await server.stop();
  await writeFile(join(server.data, 'docket.sqlite'), 'overwritten '.repeat(1000));
  const options = { replace: true, keepSignIns: true };
  const { aside } = await restoreBackup(file, installationOf(server), options);
  expect(await readdir(aside)).toEqual(expect.arrayContaining(['docket.sqlite', 'secret.key']));
  await server.start();
  expect(await server.as('ann').read(job)).toEqual(job);
});

test('a key that is a setting stays out of the backup, and a restore asks for it', async () => {
  const key = 'a key of more than thirty-two characters';
  const { server } = await openWithWork({ key });
  const { file } = await backedUp(server, { key });
  expect(await readFile(file, 'latin1')).not.toContain(key);
  const machine = await newMachine();
  for (const wrong of [undefined, `${key}!`]) {
    await expect(restoreBackup(file, { ...machine, key: wrong })).rejects.toThrow(
      /DOCKET_SECRET_KEY/,
    );
  }
  await restoreBackup(file, { ...machine, key });
});

test('G11: a backup of an earlier schema is loaded under that schema, and migrated on', async () => {
  const [old, machine] = [{ data: await scratch() }, await newMachine()];
  await withDatabase(old, (database) =>
    database.transaction(async (sql) => {
      await migrateTo(sql, 9);
      await sql.run("INSERT INTO sequences VALUES ('job.number', 7)");
    }),
  );
  const file = join(old.data, 'old.tar');
  expect((await backUp(old, file, 0)).migration).toBe(9);
  await restoreBackup(file, machine);
  const rows = await withDatabase(machine, (it) => it.reader.all('SELECT * FROM sequences, head'));
  expect(rows).toMatchObject([{ last: 7, migration: LATEST_MIGRATION }]);
});

test('a server whose database is replaced under it writes nothing more, and says so', async () => {
  const { server } = await openWithWork();
  const { committer, database } = server.core;
  const heard = [];
  committer.on('replaced', (refusal) => heard.push(refusal));
  await database.transaction(renewEpoch);
  await expect(committer.poll()).rejects.toThrow(/restored/);
  await expect(committer.write(async () => undefined)).rejects.toThrow(/restored/);
  expect(heard).not.toEqual([]);
  await server.stop();
  server.errors.length = 0;
});

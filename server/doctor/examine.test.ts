import { hash } from 'node:crypto';
import { chmod, open, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '#shared/expressions/dates';
import { withDatabase } from '../backup/installation';
import { docket, scratch } from '../cli/testing/command';
import { startMailServer } from '../effects/testing/mail-server';
import { startPeer } from '../effects/testing/peer';
import { openShop } from '../effects/testing/shop';
import { makeCertificate } from '../operations/testing/certificate';
import { writeUpload } from '../store/files';
import { isOnPostgres } from '../store/testing/chosen';
import { freePort } from '../store/testing/postgres';
import { startTestServer } from '../testing/server';
import { examine } from './examine';

/** One line for each finding. Any that is not good must have a remedy. */
async function findingsOn({ data, databaseUrl }, settings = {}) {
  const lines = [];
  for await (const it of examine({ data, databaseUrl, port: 0, ...settings }, ['DOCKET_PORT'])) {
    expect(it.remedy === undefined).toBe(it.state === 'ok');
    lines.push(`${it.state} ${it.subject}: ${it.text}`);
  }
  return lines.join('\n');
}

async function contentsOf(folder) {
  const paths = (await readdir(folder, { recursive: true })).map((name) => join(folder, name));
  const contentOf = async (path) =>
    (await stat(path)).isFile() && hash('sha256', await readFile(path));
  return Promise.all(paths.sort().map(async (path) => [path, await contentOf(path)]));
}

test('a sound installation passes, beside its server or without, and is left as it was', async () => {
  const server = await startTestServer();
  const mail = await startMailServer();
  await server.admin.call('PUT', '/secrets/token', { value: 'hush' });
  await server.backups.start('admin');
  await server.backups.idle();
  const found = await findingsOn(server, {
    publicUrl: server.url,
    reach: { smtpUrl: mail.smtpUrl },
  });
  for (const subject of [
    'Address',
    'Database',
    'Key',
    'Files',
    'Clock',
    'Mail',
    'Backups',
    'Runs',
  ]) {
    expect(found).toContain(`ok ${subject}`);
  }
  expect(mail.received).toEqual([]);

  await server.stop();
  const before = [await contentsOf(server.data), await server.disk()];
  const env = {
    DOCKET_DATA: server.data,
    DOCKET_DATABASE_URL: server.databaseUrl,
    DOCKET_PROT: '1',
  };
  const { code, output } = await docket(['doctor'], env).ended;
  expect(output).toMatch(/DOCKET_PROT is not a setting\.\s+→ .*DOCKET_PORT/);
  expect([code, output]).toEqual([0, expect.stringContaining('Faults: 0.')]);
  expect([await contentsOf(server.data), await server.disk()]).toEqual(before);
});

test('a mistyped folder is a fault, and is not created', async () => {
  const folder = await scratch();
  const { code, output } = await docket(['doctor', '--data', join(folder, 'dat')]).ended;
  expect(output).toContain('holds no Docket installation');
  expect([code, await readdir(folder)]).toEqual([1, []]);
});

test('a database or a mail server that is not there is named, without its password', async () => {
  const place = `docket:hush@127.0.0.1:${await freePort()}`;
  const server = await startTestServer();
  const found = [
    await findingsOn(server, { databaseUrl: `postgres://${place}/docket` }),
    await findingsOn(server, { reach: { smtpUrl: `smtp://${place}` } }),
  ].join('\n');
  expect(found).toMatch(/fault Database: .*cannot be reached.*fault Mail: .*ECONNREFUSED/s);
  expect(found).not.toContain('hush');
});

test('a key that is open, wrong or gone is found, and so are missing files', async () => {
  const server = await startTestServer();
  await server.admin.call('PUT', '/secrets/token', { value: 'hush' });
  const lost = { uploader: 'admin', isWhole: true };
  await server.core.committer.write(({ sql }) => writeUpload(sql, 'a'.repeat(64), lost, '9999'));
  await server.stop();
  const key = join(server.data, 'secret.key');
  await chmod(key, 0o644);
  expect(await findingsOn(server)).toMatch(
    /warning Key: .*other users.*fault Files: Missing: 1 of/s,
  );
  await writeFile(key, 'another');
  expect(await findingsOn(server)).toMatch(/fault Key: .*(the secret token|another key)/);

  await rm(key);
  await rm(join(server.data, 'files'), { recursive: true });
  const before = await contentsOf(server.data);
  expect(await findingsOn(server)).toMatch(/fault Key: .*is missing.*fault Files: ENOENT/s);
  expect(await contentsOf(server.data)).toEqual(before);
});

test('an old backup, failed and waiting runs, and a clock that has gone back are found', async () => {
  const clock = { now: Date.now() - 5.5 * DAY };
  const file = {
    processes: [{ name: 'fail', rules: [{ rule: 'terminate', outcome: 'failure' }] }],
  };
  const { server } = await openShop([], { file, now: () => clock.now });
  await server.backups.start('admin');
  await server.backups.idle();
  await server.admin.call('POST', '/processes/fail/runs', {});
  await server.settle();
  await server.admin.call('POST', '/queue/hold');
  await server.admin.call('POST', '/processes/fail/runs', {});
  clock.now = Date.now() + DAY;
  await server.admin.create('order');
  expect(await findingsOn(server)).toMatch(
    /warning Clock.*5 days old.*Failed: 1.*waiting since.*queue is held/s,
  );
});

test('an older schema is not migrated, and a newer one is a fault', async () => {
  const server = await startTestServer();
  const run = (text) => server.core.committer.write(({ sql }) => sql.run(text));
  await run('UPDATE head SET migration = 2');
  await findingsOn(server);
  expect(await findingsOn(server)).toContain('warning Database: Its schema');
  await server.stop();
  await withDatabase(server, ({ reader }) => reader.run('UPDATE head SET migration = 1000'));
  expect(await findingsOn(server)).toContain('fault Database: A newer version');
});

test.skipIf(isOnPostgres)('a damaged page of SQLite is a fault', async () => {
  const { server } = await openShop([]);
  const text = "SELECT rootpage FROM sqlite_schema WHERE name = 'tokens_by_user'";
  const { rootpage } = await server.core.database.reader.get(text);
  await server.stop();
  const file = await open(join(server.data, 'docket.sqlite'), 'r+');
  await file.write(Buffer.alloc(40, 'x'), 0, 40, rootpage * 4096 - 40);
  await file.close();
  expect(await findingsOn(server)).toMatch(/fault Database: .*(damaged|malformed)/);
});

test('a certificate that ends soon or is for another name, and a proxy without WebSockets', async () => {
  const place = { data: await scratch() };
  const files = await makeCertificate(place.data, 3);
  const publicUrl = `https://localhost:${await freePort()}`;
  expect(await findingsOn(place, { ...files, publicUrl })).toMatch(
    /warning HTTPS: .*valid until.*fault HTTPS: .*not for localhost.*warning Address/s,
  );
  const proxy = await startPeer(() => ({ body: { ready: true } }));
  expect(await findingsOn(place, { publicUrl: proxy.url })).toContain(
    'fault Address: Devices cannot sync',
  );
});

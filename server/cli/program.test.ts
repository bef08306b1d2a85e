import { once } from 'node:events';
import { readdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Client } from '../testing/client';
import { PASSWORD, startTestServer } from '../testing/server';
import { docket, scratch, signIn } from './testing/command';

const notes = { format: 1, types: [{ name: 'note', fields: [{ name: 'text', type: 'text' }] }] };

test('serve prints a set-up link, keeps its data private and stops on SIGINT', async () => {
  const data = join(await scratch(), 'data');
  const { child, ended, printed } = docket(['serve', '--data', data]);
  const [, url, token] = await printed(/(http:\/\/127\.0\.0\.1:\d+)\/setup#(\S+)\n/);
  await new Client(url).call('POST', '/setup', { token, password: PASSWORD });
  for (const name of ['.', ...(await readdir(data))]) {
    expect([name, (await stat(join(data, name))).mode & 0o077]).toEqual([name, 0]);
  }

  child.kill('SIGINT');
  expect((await ended).code).toBe(0);
  expect(await readdir(data)).toEqual(['docket.sqlite', 'files', 'secret.key', 'serve.lock']);
});

test('G3: what serve acknowledged outlives a kill, and settings come from variables', async () => {
  const env = {
    DOCKET_DATA: await scratch(),
    DOCKET_ADMIN_PASSWORD: PASSWORD,
    DOCKET_LIMIT_DOCUMENT_BYTES: '50',
  };
  const first = docket(['serve'], env);
  const admin = await signIn((await first.printed(/http\S+(?=\n)/))[0], 'admin', PASSWORD);
  await admin.publish(notes);
  await expect(admin.create('note', { text: 'x'.repeat(50) })).rejects.toThrow('at most 50 bytes');
  const note = await admin.create('note', { text: 'Kept' });
  first.child.kill('SIGKILL');
  expect((await first.ended).output).not.toContain('/setup');

  const second = docket(['serve'], { ...env, DOCKET_ADMIN_PASSWORD: 'only for a first start' });
  const again = await signIn((await second.printed(/http\S+(?=\n)/))[0], 'admin', PASSWORD);
  expect(await again.read(note)).toEqual(note);
  second.child.kill('SIGTERM');
  expect((await second.ended).code).toBe(0);
});

test('a second server on one SQLite folder is refused, and the first goes on', async () => {
  const env = { DOCKET_DATA: await scratch() };
  const url = await docket(['serve'], env).address();
  const { code, output } = await docket(['serve'], env).ended;
  expect([code, output]).toEqual([1, expect.stringMatching(/^Another Docket server is using/)]);
  expect(await new Client(url).call('GET', '/health')).toEqual({ ready: true });
});

test('apply and password reach a server that is running', async () => {
  const server = await startTestServer({ isFresh: true });
  const env = { DOCKET_DATA: server.data, DOCKET_DATABASE_URL: server.databaseUrl };
  const file = join(await scratch(), 'app.json');
  const processes = [{ name: 'tidy', runAs: 'robot' }];
  await writeFile(file, `\ufeff${JSON.stringify({ ...notes, processes })}`);

  const noticed = once(server.core.committer, 'commit');
  expect((await docket(['apply', file], env).ended).output).toMatch(
    /version 1\.\nprocesses\.tidy: .* no active user named "robot"/,
  );
  await noticed;
  expect(server.core.committer.config.app.version).toBe(1);

  const first = await docket(['password', 'admin'], env, 'the first one\r\n').ended;
  expect(first.output).toMatch(/had no user named admin, so one has been created/);
  const admin = await signIn(server.url, 'admin', 'the first one');
  expect(await admin.list('note')).toEqual([]);

  await docket(['password', 'Admin'], env, 'the second one').ended;
  await signIn(server.url, 'admin', 'the second one');
  expect((await admin.send('GET', '/me')).status).toBe(401);
});

test.each([
  ['serve', { DOCKET_PORT: 'TAKEN' }, /^Port \d+ is in use/],
  ['serve', { DOCKET_PORT: 'eighty' }, /DOCKET_PORT.*whole number/],
  ['serve', { DOCKET_LIMIT_LINES: '0' }, /DOCKET_LIMIT_LINES/],
  ['serve', { DOCKET_ADMIN_PASSWORD: 'short' }, /DOCKET_ADMIN_PASSWORD.*at least 8/],
  ['serve', { DOCKET_DATABASE_URL: 'mysql://x' }, /DOCKET_DATABASE_URL must look like/],
  ['serve', { DOCKET_DATABASE_URL: 'postgres:///x?host=/nowhere' }, /cannot be reached/],
  ['serve', { DOCKET_LOG_LEVEL: 'loud' }, /DOCKET_LOG_LEVEL.*debug, info/],
  ['serve', { DOCKET_TLS_CERT: 'cert.pem' }, /needs both/],
  ['serve', { DOCKET_TLS_CERT: 'cert.pem', DOCKET_TLS_KEY: 'key.pem' }, /no such file/],
  ['apply missing.json', {}, /no such file/],
  ['apply README', {}, /README is not JSON/],
  ['apply FAULTY', {}, /^types\.note\.fields\.text\.type: /],
  ['password nobody', {}, /no user named "nobody"/],
])('%s with %j fails in one clear line', async (command, settings, message) => {
  const server = await startTestServer();
  const folder = await scratch();
  await writeFile(join(folder, 'README'), 'Hello');
  await writeFile(join(folder, 'FAULTY'), JSON.stringify(notes).replace('"text"}', '"txt"}'));
  const args = command
    .split(' ')
    .map((word) => (/^[A-Z]+$/.test(word) ? join(folder, word) : word));
  const env = { DOCKET_DATA: folder, ...settings };
  if (env.DOCKET_PORT === 'TAKEN') env.DOCKET_PORT = new URL(server.url).port;

  const { code, output } = await docket(args, env, PASSWORD).ended;
  expect(output).toMatch(message);
  expect([code, output.trim().split('\n').length]).toEqual([1, 1]);
});

test('backup, restore and export say what they did, or why they will not', async () => {
  const server = await startTestServer({ app: notes, databaseUrl: undefined });
  await server.admin.create('note', { text: 'Kept' });
  const folder = await scratch();
  const [file, fresh] = [join(folder, 'backup.tar'), join(folder, 'data')];
  const steps = [
    [['backup', file, '--data', fresh], 1, /holds no Docket database/],
    [['backup', file, '--data', server.data], 0, /verified it.\nDocuments: 1\./],
    [['backup', file, '--data', server.data], 1, /exists already/],
    [['backup', '--verify', file], 0, /is whole/],
    [['restore', file, '--replace', '--data', server.data], 1, /Stop every server/],
    [['restore', file, '--data', fresh], 0, /sign in again.*\nPasswords .* as in the backup/],
    [['export', join(folder, 'all.zip'), '--data', fresh], 0, /all\.zip/],
    [['move-to-postgres', '--data', fresh], 1, /Set DOCKET_DATABASE_URL/],
  ];
  for (const [words, code, output] of steps) {
    expect(await docket(words).ended).toEqual({ code, output: expect.stringMatching(output) });
  }
  expect(await readdir(folder)).toEqual(['all.zip', 'backup.tar', 'data']);
}, 120_000);

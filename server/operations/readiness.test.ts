import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startPostgres } from '../store/testing/postgres';
import { startTestServer } from '../testing/server';
import { keepLog } from './testing/log';

async function healthOf({ anonymous }) {
  const { status, body } = await anonymous.send('GET', '/health');
  expect(await anonymous.call('GET', '/health/live')).toEqual({ alive: true });
  return [status, body.error?.message];
}

test('a server without its files is alive but not ready, and logs each change once', async () => {
  const { lines, log } = keepLog();
  const server = await startTestServer({ log });
  const [files, away] = [join(server.data, 'files'), join(server.data, 'away')];
  await rename(files, away);
  await healthOf(server);
  expect(await healthOf(server)).toEqual([503, 'The storage for files cannot be reached.']);
  await rename(away, files);
  expect(await healthOf(server)).toEqual([200, undefined]);
  expect(lines).toMatchObject([{ level: 'warn', code: 'ENOENT' }, { level: 'info' }]);
});

test('a server without its database is not ready, and still gives metrics', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const { lines, ...logging } = keepLog();
  const server = await startTestServer({ ...logging, databaseUrl: postgres.url, metricsPort: 0 });
  const scrape = async () => (await fetch(server.metricsUrl)).text();
  expect(await scrape()).toMatch(/docket_ready 1.*docket_queue_held 0/s);

  await postgres.stop();
  expect(await healthOf(server)).toEqual([503, 'The database cannot be reached.']);
  expect(await scrape()).toContain('docket_ready 0');
  for (let count = 0; count < 20; count += 1) await server.admin.send('GET', '/users');
  expect(lines.filter(({ level }) => level === 'error')).toHaveLength(1);

  await postgres.start();
  await vi.waitFor(async () => expect((await healthOf(server))[0]).toBe(200), 110_000);
});

import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../server/sql-triggers/testing/erp';
import { startTestServer } from '../server/testing/server';
import app from './erp.json';

test("by the manual's steps, an order becomes an inspection, and its result goes back", async () => {
  const folder = await mkdtemp(join(tmpdir(), 'docket-erp-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const manual = await readFile('docs/sql-triggers.md', 'utf8');
  const [create, order, list] = [...manual.matchAll(/`node (examples\/erp\.js [^`]+)`/g)].map(
    ([, command]) =>
      async () => {
        const words = command.replace('erp.sqlite', join(folder, 'erp.sqlite')).split(' ');
        return (await promisify(execFile)(process.execPath, words)).stdout;
      },
  );

  const [path] = (await create()).split('\n');
  const server = await startTestServer({ app, users: { ines: ['inspectors'] } });
  await server.admin.call('PUT', '/secrets/erpPath', { value: path });
  await eventually(() => server.admin.call('GET', '/sql-triggers')).toMatchObject({
    triggers: [{ state: 'installed' }],
  });
  await order();

  const ines = server.as('ines');
  await eventually(() => ines.list('inspection')).toMatchObject([
    { fields: { order: 1, customer: 'Harbour', item: 'Pump', due: expect.stringMatching(/^20/) } },
  ]);
  await ines.act((await ines.list('inspection'))[0], 'pass');
  await server.settle();
  expect(await list()).toMatch(/Pump.*passed/);
});

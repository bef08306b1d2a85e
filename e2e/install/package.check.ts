// Installs the last commit as a user would, outside the checkout, under the Node that runs this.

import { execFile } from 'node:child_process';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { launch, scratch, signIn } from '../../server/cli/testing/command';
import { connectTablet } from '../../server/devices/testing/tablet';
import { textOf } from '../../server/reports/testing/files';
import { fetchReport } from '../../server/reports/testing/reports';
import { appWith } from '../../server/scripts/testing/scripted';
import { pathOf } from '../../server/testing/client';
import { PASSWORD } from '../../server/testing/server';
import { usePostgres } from '../cluster/testing/pair';

const REPOSITORY = `git+${pathToFileURL(join(import.meta.dirname, '../..')).href.replace(/\/$/, '')}`;

const postgres = usePostgres();

async function run(cwd, program, ...parameters) {
  // Vitest sets NODE_ENV, which would change the build.
  const { NODE_ENV, ...env } = process.env;
  return (await promisify(execFile)(program, parameters, { cwd, env })).stdout.trim();
}

async function packed(folder) {
  return join(
    folder,
    (await run(folder, 'npm', 'pack', '--silent', REPOSITORY)).split('\n').at(-1),
  );
}

test.each([
  ['a packed file', packed],
  ['a git URL', () => REPOSITORY],
])(`installed from %s, Docket does its job on Node ${process.version}`, async (_, sourceIn) => {
  const folder = await scratch();
  await writeFile(join(folder, 'package.json'), '{}');
  await run(folder, 'npm', 'install', '--no-audit', '--no-fund', await sourceIn(folder));

  const docket = (args, settings = {}) => {
    const env = { PATH: dirname(process.execPath), DOCKET_PORT: '0', ...settings };
    return launch(join(folder, 'node_modules/.bin/docket'), args, env, { cwd: folder });
  };
  const databaseUrl = await postgres.createDatabase();
  await doTheJob(docket, { DOCKET_DATA: 'on-sqlite' });
  await doTheJob(docket, { DOCKET_DATA: 'on-postgres', DOCKET_DATABASE_URL: databaseUrl });

  const examples = 'node_modules/docket/examples';
  for (const name of ['inspections', 'purchasing', 'booking', 'erp', 'airports/app']) {
    const applied = await docket(['apply', `${examples}/${name}.json`], { DOCKET_DATA: name })
      .ended;
    expect(applied.output).toContain('as version 1');
  }
  expect(await run(folder, process.execPath, `${examples}/erp.js`, 'erp.sqlite')).toContain(
    'erp.sqlite',
  );
  await expectEveryImportDeclared(join(folder, 'node_modules/docket'));
});

async function doTheJob(docket, settings) {
  const server = docket(['serve'], {
    ...settings,
    DOCKET_ADMIN_PASSWORD: PASSWORD,
    DOCKET_METRICS_PORT: '0',
  });
  const url = await server.address();
  const admin = await signIn(url, 'admin', PASSWORD);
  await admin.publish(appWith({ multiply: 'return 6 * 7;' }));
  const order = await admin.create('order', { title: 'Pumps' });
  const { messages } = await admin.call('POST', `${pathOf(order)}/actions/multiply`);
  expect(JSON.stringify(messages)).toContain('42');
  expect(await textOf((await fetchReport(admin, order)).bytes)).toContain('Pumps');
  for (const format of ['docx', 'xlsx']) {
    expect((await fetchReport(admin, order, format)).status).toBe(200);
  }
  expect(await admin.call('POST', '/import/order', 'title\nValves')).toMatchObject({ created: 1 });
  await connectTablet(admin);

  const page = await (await fetch(`${url}/documents/order`)).text();
  const script = await fetch(url + /\/assets\/field-[^"]+\.js/.exec(page)[0]);
  expect([script.status, script.headers.has('content-encoding')]).toEqual([200, true]);
  expect(await (await fetch(`${url}/sw.js`)).text()).toContain('index.html');
  const [, metrics] = await server.printed(/metrics are at (\S+)\n/);
  expect(await (await fetch(metrics)).text()).toContain('docket_ready 1');

  expect((await docket(['backup', `${settings.DOCKET_DATA}.tar`], settings).ended).code).toBe(0);
  expect((await docket(['doctor'], settings).ended).output).toContain('Faults: 0.');
  server.child.kill('SIGTERM');
  expect((await server.ended).code).toBe(0);
}

/** Most packages load on demand, so one that is missing would show only on the day it is needed. */
async function expectEveryImportDeclared(root) {
  const { dependencies } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
  const folder = join(root, 'dist/server');
  const code = await Promise.all(
    (await readdir(folder)).map((it) => readFile(join(folder, it), 'utf8')),
  );
  const imports = code
    .join('\n')
    .matchAll(/(?:^import .*?|\b(?:import|resolve)\()"((?:@[\w-]+\/)?\w[\w.-]*)["/]/gm);
  const imported = new Set([...imports].map(([, name]) => name));
  expect([...imported].sort()).toEqual(Object.keys(dependencies).sort());
}

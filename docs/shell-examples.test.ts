import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import readXlsx from 'read-excel-file/node';
import { expect, onTestFinished, test } from 'vitest';
import inspections from '../examples/inspections.json';
import { launch, scratch, signIn } from '../server/cli/testing/command';
import { startPostgres } from '../server/store/testing/postgres';
import { PASSWORD, startTestServer } from '../server/testing/server';
import { examplesIn, jsonIn } from './testing/manual';

const FROM_SOURCE = `"${process.execPath}" --import "${import.meta.resolve('tsx')}"`;

/** A folder with a shell, in which `docket` is this checkout's command. */
async function openShell() {
  const cwd = await scratch();
  const program = `#!/bin/sh\nexec ${FROM_SOURCE} "${resolve('server/docket.ts')}" "$@"\n`;
  await writeFile(join(cwd, 'docket'), program, { mode: 0o755 });
  const env = { PATH: `${cwd}:${process.env.PATH}`, DOCKET_PORT: '0' };
  const start = (script, more = {}) => launch('sh', ['-ec', script], { ...env, ...more }, { cwd });
  async function run(script, more) {
    const { code, output } = await start(script, more).ended;
    expect(code, output).toBe(0);
    return output;
  }
  /** Does `work` as the admin, while `docket serve` runs. */
  async function whileServing(work, more) {
    const [serve] = examplesIn('docs/running.md');
    const server = start(`exec ${serve}`, { DOCKET_ADMIN_PASSWORD: PASSWORD, ...more });
    await work(await signIn(await server.address(), 'admin', PASSWORD), server);
    server.child.kill();
    await server.ended;
  }
  return { cwd, run, whileServing };
}

const hasSchiphol = async (admin) =>
  expect(await admin.list('site')).toMatchObject([{ fields: { name: 'Schiphol' } }]);

async function addSchiphol(admin) {
  await admin.publish(inspections);
  await admin.create('site', { iata: 'AMS', name: 'Schiphol' });
}

test('the curl examples sign in, create, import, export and upload', async () => {
  const [server, { cwd, run }] = [await startTestServer({ app: inspections }), await openShell()];
  await writeFile(join(cwd, 'sites.csv'), 'iata,name\nEIN,Eindhoven');
  await writeFile(join(cwd, 'gate.jpg'), await readFile('docs/images/inspection.png'));
  const script = [
    ...examplesIn('docs/rest.md', { 'http://127.0.0.1:8080': server.url, '"…"': `"${PASSWORD}"` }),
    ...examplesIn('docs/spreadsheets.md'),
    ...examplesIn('docs/evidence.md').filter((code) => code.startsWith('curl')),
  ];
  expect(await run(script.join('\n'))).toMatch(/"hash":"[0-9a-f]{64}","name":"gate\.jpg"/);
  const [{ data }] = await readXlsx(join(cwd, 'sites.xlsx'));
  expect(data.flat().filter((cell) => /^(AMS|EIN)$/.test(cell))).toEqual(['EIN', 'AMS']);
});

test('the examples in backups.md and upgrading.md back up, restore and move', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const { run, whileServing } = await openShell();
  const made = 'postgres://docket@db.example.com/docket';
  const [commands, move] = examplesIn('docs/backups.md', { [made]: postgres.url });
  const [backUp, verify, restore] = commands.trim().split('\n');
  await whileServing(async (admin) => {
    await addSchiphol(admin);
    await run(`${backUp}\n${verify}\ncp FILE docket-data/before-upgrade.tar`);
    await admin.create('site', { iata: 'EIN', name: 'Eindhoven' });
  });

  await run(restore, { DOCKET_DATA: 'elsewhere' });
  await whileServing(hasSchiphol, { DOCKET_DATA: 'elsewhere' });
  await run([...examplesIn('docs/upgrading.md'), move].join('\n'));
  await whileServing(hasSchiphol, { DOCKET_DATABASE_URL: postgres.url });
}, 600_000);

test('the log line in operations.md is one that a server writes', async () => {
  const { cwd, whileServing } = await openShell();
  const [example] = jsonIn('docs/operations.md');
  const work = async (admin, server) => {
    await admin.call('POST', '/backups');
    const [line] = await server.printed(new RegExp(`^.*${example.msg}.*$`, 'm'));
    expect(Object.keys(JSON.parse(line))).toEqual(expect.arrayContaining(Object.keys(example)));
  };
  await whileServing(work, { DOCKET_BACKUP_FOLDER: 'backups' });
  expect(await readdir(join(cwd, 'backups'))).toHaveLength(1);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { beforeAll, onTestFinished } from 'vitest';
import { openShop } from '../../../server/effects/testing/shop';
import { startServer } from '../../../server/start';
import { startPostgres } from '../../../server/store/testing/postgres';
import { Client } from '../../../server/testing/client';

const ENTRY = join(import.meta.dirname, '../../../server/docket.ts');

/** For `vi.waitFor`: as long as a test may take, since none may depend on the machine's speed. */
export const PATIENTLY = { timeout: 110_000, interval: 20 };

/** One PostgreSQL server for the whole file. */
export function usePostgres() {
  const postgres = {};
  beforeAll(async () => Object.assign(postgres, await startPostgres()).close);
  return postgres;
}

function clientsAt(url, first) {
  return (username) => new Client(url, first.as(username).token);
}

/** Another server on the database and the data folder of a test server. */
export async function addServerTo(first, settings = {}) {
  const { data, databaseUrl, core, errors } = first;
  const shared = { data, databaseUrl, reach: core.reach, now: core.now };
  const report = (error) => errors.push(error);
  const server = await startServer({ ...shared, report, port: 0, ...settings });
  onTestFinished(() => server.close());
  return { ...server, as: clientsAt(server.url, first) };
}

/** The real command, in a process that a test may kill or freeze. */
export async function spawnServerBeside(first) {
  const child = spawn(process.execPath, ['--import', 'tsx', ENTRY, 'serve', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'ignore'],
    env: {
      DOCKET_DATA: first.data,
      DOCKET_DATABASE_URL: first.databaseUrl,
      DOCKET_ALLOW_HOSTS: first.core.reach.allowHosts?.join() ?? '',
    },
  });
  const ended = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  const [url] = /http:[\w./:]+/.exec(await once(child.stdout, 'data'));
  return { child, as: clientsAt(url, first) };
}

/** A shop on a database of its own, to which more servers can be added. */
export async function openSharedShop(postgres, rules, options = {}) {
  const shop = await openShop(rules, { ...options, databaseUrl: await postgres.createDatabase() });
  return {
    ...shop,
    addServer: (settings) => addServerTo(shop.server, settings),
    spawnServer: () => spawnServerBeside(shop.server),
  };
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startServer } from '../../start';
import { chosenDatabase } from '../../store/testing/chosen';
import { Client } from '../../testing/client';
import { PASSWORD } from '../../testing/server';
import { backUp } from '../installation';
import { restoreBackup } from '../restore';

export async function scratch() {
  const folder = await mkdtemp(join(tmpdir(), 'docket-backup-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export function installationOf({ data, databaseUrl }) {
  return { data, databaseUrl };
}

/** Backs a running test server up. `restore` stops it, puts it back to now and starts it again. */
export async function backedUp(server, settings = {}) {
  const installation = { ...installationOf(server), ...settings };
  const file = join(await scratch(), 'backup.tar');
  const backup = await backUp(installation, file, Date.now());
  async function restore(options = {}) {
    await server.stop();
    const restored = await restoreBackup(file, installation, { replace: true, ...options });
    await server.start();
    return restored;
  }
  return { file, backup, restore };
}

/** A machine with nothing on it yet. */
export async function newMachine() {
  const { url, drop } = await chosenDatabase();
  onTestFinished(drop);
  return { data: join(await scratch(), 'data'), databaseUrl: url };
}

export async function serve(installation) {
  const server = await startServer({ ...installation, port: 0 });
  onTestFinished(() => server.close());
  async function signIn(username) {
    const { token } = await new Client(server.url).call('POST', '/login', {
      username,
      password: PASSWORD,
    });
    return new Client(server.url, token);
  }
  return { ...server, signIn };
}

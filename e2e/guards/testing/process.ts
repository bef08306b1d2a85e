import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chosenDatabase } from '../../../server/store/testing/chosen';
import { Client } from '../../../server/testing/client';
import { PASSWORD } from '../../../server/testing/server';

export const MEGABYTE = 1024 * 1024;

/** Mounts a disk that only this process sees, and that goes when it does. */
const ON_SMALL_DISK = [
  'unshare',
  '-rm',
  'sh',
  '-c',
  'mount -t tmpfs -o size=32m disk "$0" && exec "$@"',
];

export function canMountDisk() {
  const [program, ...inputs] = ON_SMALL_DISK;
  const folder = mkdtempSync(join(tmpdir(), 'docket-guards-'));
  const { status } = spawnSync(program, [...inputs, folder, 'true']);
  rmSync(folder, { recursive: true });
  return status === 0;
}

/** A server under a cap on memory. With `onSmallDisk`, its data and temporary files share 32 MB. */
export async function openProcess({ heapMegabytes = 256, onSmallDisk = false, ...options } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'docket-guards-'));
  const database = onSmallDisk ? undefined : await chosenDatabase();
  const settings = {
    ...options,
    data: join(folder, 'data'),
    databaseUrl: database?.url,
    adminPassword: PASSWORD,
  };
  const [program, ...inputs] = [
    ...(onSmallDisk ? [...ON_SMALL_DISK, folder] : []),
    ...[process.execPath, `--max-old-space-size=${heapMegabytes}`, '--import', 'tsx'],
    ...[join(import.meta.dirname, 'capped-server.ts'), JSON.stringify(settings)],
  ];
  const env = onSmallDisk ? { TMPDIR: folder, TSX_DISABLE_CACHE: '1' } : {};
  const child = spawn(program, inputs, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  const ended = once(child, 'exit');
  async function answer() {
    const [message] = await Promise.race([once(child, 'message'), ended]);
    if (!Array.isArray(message)) throw new Error('The server has died.');
    return message[0];
  }
  const url = await answer();
  async function signIn(username) {
    const { token } = await new Client(url).call('POST', '/login', {
      username,
      password: PASSWORD,
    });
    return new Client(url, token);
  }
  const admin = await signIn('admin');

  return {
    url,
    admin,
    async addUser(username, groups) {
      await admin.call('POST', '/users', { username, groups, password: PASSWORD });
      return signIn(username);
    },
    order(...message) {
      child.send(message);
      return answer();
    },
    async close() {
      child.kill('SIGKILL');
      await ended;
      await database?.drop();
      await rm(folder, { recursive: true });
    },
  };
}

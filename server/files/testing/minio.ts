import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Client } from 'minio';
import { freePort } from '../../store/testing/postgres';

/** Where the set-up of the tests installs it, if it is not on the PATH. */
export const MINIO_HOME = join(import.meta.dirname, '../../../node_modules/.cache/minio');

const [accessKey, secretKey] = ['docket', 'a/secret+with:signs'];

export function findMinio() {
  const folders = [...process.env.PATH.split(delimiter), join(MINIO_HOME, 'bin')];
  return folders.map((folder) => join(folder, 'minio')).find(existsSync);
}

/** An S3-compatible server of one's own, on loopback. */
export async function startMinio() {
  const [folder, port] = [await mkdtemp(join(tmpdir(), 'docket-minio-')), await freePort()];
  const child = spawn(findMinio(), ['server', '--address', `127.0.0.1:${port}`, folder], {
    stdio: 'ignore',
    env: {
      ...{ HOME: folder, MINIO_UPDATE: 'off', MINIO_BROWSER: 'off' },
      ...{ MINIO_ROOT_USER: accessKey, MINIO_ROOT_PASSWORD: secretKey },
    },
  });
  const ended = once(child, 'exit');
  const client = new Client({ endPoint: '127.0.0.1', port, useSSL: false, accessKey, secretKey });

  // It prints its address before it takes requests, so only a request can tell that it is ready.
  while (
    !(await client.makeBucket('files').then(
      () => true,
      () => false,
    ))
  ) {
    if (child.exitCode !== null) throw new Error('MinIO did not start.');
    await pause(50);
  }

  return {
    /** The URL of a new, empty folder. */
    folder: () =>
      `http://${accessKey}:${encodeURIComponent(secretKey)}@127.0.0.1:${port}/files/${randomUUID()}`,
    async close() {
      child.kill('SIGKILL');
      await ended;
      await rm(folder, { recursive: true });
    },
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Client } from '../../testing/client';

const FROM_SOURCE = ['--import', 'tsx', join(import.meta.dirname, '../../docket.ts')];

export async function scratch() {
  const folder = await mkdtemp(join(tmpdir(), 'docket-cli-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** Runs the real command, with none of the settings of whoever runs the tests. */
export function docket(args, env, input = '') {
  return launch(
    process.execPath,
    [...FROM_SOURCE, ...args],
    { DOCKET_PORT: '0', ...env },
    { input },
  );
}

/** A process that is gone when the running test ends. */
export function launch(program, args, env, { input = '', cwd = undefined } = {}) {
  const child = spawn(program, args, { env, cwd });
  let output = '';
  child.stdin.end(input);
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => child.emit('output', (output += text)));
  }
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });

  async function printed(pattern) {
    while (!pattern.test(output)) {
      const result = await Promise.race([once(child, 'output'), ended]);
      if (result.code !== undefined) throw new Error(output);
    }
    return pattern.exec(output);
  }
  const address = async () => (await printed(/running at (\S+)\n/))[1];
  return { child, ended, printed, address };
}

export async function signIn(url, username, password) {
  const { token } = await new Client(url).call('POST', '/login', { username, password });
  return new Client(url, token);
}

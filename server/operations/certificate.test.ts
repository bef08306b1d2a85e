import { once } from 'node:events';
import { copyFile, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { Agent, request } from 'undici';
import { expect, test, vi } from 'vitest';
import { scratch } from '../cli/testing/command';
import { connectTablet } from '../devices/testing/tablet';
import { startTestServer } from '../testing/server';
import { readCertificate } from './certificate';
import { makeCertificate } from './testing/certificate';
import { keepLog } from './testing/log';

async function healthTrusting(ca, { url }) {
  const dispatcher = new Agent({ connect: { ca } });
  return (await request(`${url}/api/health`, { dispatcher })).body.json();
}

test('a renewed certificate is taken up once it is whole, and no device is dropped', async () => {
  const [old, renewed] = [
    await makeCertificate(await scratch()),
    await makeCertificate(await scratch()),
  ];
  const { lines, log } = keepLog();
  const server = await startTestServer({ ...old, log });
  const { socket } = await connectTablet({ ...server.admin, ca: old.ca });
  expect(server.setupLink).toMatch(/^https:/);

  await copyFile(renewed.tlsCert, old.tlsCert);
  await vi.waitFor(() => expect(lines.at(-1)?.level).toBe('warn'), 110_000);
  expect(await healthTrusting(old.ca, server)).toEqual({ ready: true });

  await copyFile(renewed.tlsKey, old.tlsKey);
  await vi.waitFor(() => expect(lines.at(-1).msg).toContain('renewed'), 110_000);
  expect(await healthTrusting(renewed.ca, server)).toEqual({ ready: true });
  await expect(healthTrusting(old.ca, server)).rejects.toThrow('certificate');
  socket.ping();
  await once(socket, 'pong');
});

test('an empty key is refused', async () => {
  const files = await makeCertificate(await scratch());
  await writeFile(files.tlsKey, '');
  await expect(readCertificate(files)).rejects.toThrow('must name a certificate and its key');
});

test('a handshake that never ends does not keep the server from stopping', async () => {
  const files = await makeCertificate(await scratch());
  const server = await startTestServer({ ...files, stopSeconds: 1 });
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1').resume();
  const closed = once(socket, 'close');
  await healthTrusting(files.ca, server);
  await server.stop();
  expect(await closed).toEqual([false]);
});

import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { CLOSE } from '#shared/protocol/messages';
import { Client } from '../testing/client';
import { PASSWORD, startTestServer } from '../testing/server';
import { Presence } from './presence';
import { connectTablet } from './testing/tablet';

const HOUR = 3_600_000;
const report = {
  name: 'Van 3',
  version: '1',
  free: 900,
  persistent: true,
  commands: 2,
  drafts: 1,
  files: 0,
};

async function start() {
  const clock = { now: Date.now() };
  const server = await startTestServer({ users: { ann: [], bob: [] }, now: () => clock.now });
  const fleet = async () => (await server.admin.call('GET', '/devices')).devices;
  return { server, clock, fleet, ann: server.as('ann') };
}

test('the fleet has what a device last said, and when it left, after a restart too', async () => {
  const { server, clock, fleet, ann } = await start();
  const tablet = await connectTablet(ann, 'van', clock.now - HOUR);
  tablet.send({ kind: 'report', report });
  await expect
    .poll(fleet)
    .toMatchObject([{ id: 'van', username: 'ann', clockError: -HOUR, isConnected: true, report }]);

  clock.now += HOUR;
  const seenAt = new Date(clock.now).toISOString();
  await server.restart();
  clock.now += HOUR;
  expect(await fleet()).toMatchObject([{ seenAt, isConnected: false, isSignedIn: true, report }]);
});

test('a sign-out that the server missed is passed on by whoever knows the device', async () => {
  const { server, fleet, ann } = await start();
  const tablet = await connectTablet(ann, 'van');
  tablet.send({ kind: 'report', report });
  await expect.poll(fleet).toMatchObject([{ report }]);
  tablet.socket.close();

  const left = { commands: 4, drafts: 0, files: 3 };
  const tell = (id) => server.as('bob').send('POST', `/devices/ann/${id}/sign-out`, left);
  expect((await tell('guessed')).status).toBe(404);
  expect(await fleet()).toMatchObject([{ isSignedIn: true, report }]);
  await tell('van');
  expect(await fleet()).toMatchObject([{ isSignedIn: false, report: { ...report, ...left } }]);
  expect((await ann.send('GET', '/me')).status).toBe(401);
});

test('heartbeats and repeated reports write nothing, and a flood of news writes once', async () => {
  const { server, clock } = await start();
  const { core } = server;
  const presence = new Presence(core, { username: 'ann', token: 't' }, { device: 'a', now: 1e300 });
  presence.take(report);
  await core.committer.idle();

  const write = vi.spyOn(core.committer, 'write');
  for (let beat = 0; beat < 50; beat += 1) {
    clock.now += 12_000;
    presence.heartbeat();
    presence.take({ ...report });
  }
  expect(write).toHaveBeenCalledTimes(0);
  for (let files = 1; files <= 1000; files += 1) presence.take({ ...report, files });
  expect(write).toHaveBeenCalledTimes(1);
  await core.committer.idle();
  expect((await server.admin.call('GET', '/devices')).devices[0].report.files).toBe(1000);
});

test('revoking closes one device’s socket and ends its sign-in, and leaves the other', async () => {
  const { server, fleet, ann } = await start();
  const { token } = await server.anonymous.call('POST', '/login', {
    username: 'ann',
    password: PASSWORD,
  });
  const other = new Client(server.url, token);
  const lost = await connectTablet(ann, 'lost');
  await connectTablet(other, 'other');
  await expect.poll(fleet).toHaveLength(2);
  expect((await ann.send('GET', '/devices')).status).toBe(403);
  expect((await ann.send('POST', '/devices/ann/other/revoke')).status).toBe(403);

  const closed = once(lost.socket, 'close');
  await server.admin.call('POST', '/devices/ann/lost/revoke');
  expect((await closed)[0]).toBe(CLOSE.signedOut);
  expect((await ann.send('GET', '/me')).status).toBe(401);
  expect(await fleet()).toMatchObject([
    { id: 'lost', isSignedIn: false, isConnected: false },
    { id: 'other', isSignedIn: true, isConnected: true },
  ]);

  await server.admin.call('DELETE', '/devices/ann/other');
  expect((await other.send('GET', '/me')).status).toBe(401);
  expect(await fleet()).toMatchObject([{ id: 'lost' }]);
  expect((await server.admin.send('DELETE', '/devices/ann/other')).status).toBe(404);
});

test('a device that comes back wiped takes its own place in the list', async () => {
  const { fleet, ann } = await start();
  await connectTablet(ann, 'before');
  await connectTablet(ann, 'after');
  await expect.poll(fleet).toMatchObject([{ id: 'after' }]);
});

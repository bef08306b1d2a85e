import { once } from 'node:events';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import * as Y from 'yjs';
import { ROOT } from '#shared/draft/cells';
import { CLOSE, SUBPROTOCOL } from '#shared/protocol/messages';
import { startTestServer } from '../testing/server';
import { joinRoom } from './testing/room';

const app = { format: 1, label: 'First', types: [{ name: 'order' }] };
const users = { eve: { admin: true }, ann: [] };

test('the draft follows a published file, and an edit reaches other admins and survives a restart', async () => {
  const server = await startTestServer({ app, users });
  const [first, second] = [await joinRoom(server.admin), await joinRoom(server.as('eve'))];
  expect(first.draft.file).toEqual(app);

  await server.admin.publish({ ...app, label: 'Second' });
  await first.until(({ label }) => label === 'Second');
  first.draft.set(ROOT, 'timezone', 'Europe/Paris');
  await second.until(({ timezone }) => timezone === 'Europe/Paris');
  for (const { provider } of [first, second]) provider.disconnect();
  await server.restart();
  expect((await joinRoom(server.admin)).draft.file.timezone).toBe('Europe/Paris');
});

test('a file cannot overwrite unpublished changes, nor be published as a draft that it is not', async () => {
  const server = await startTestServer({ app, users });
  const [editor, witness] = [await joinRoom(server.admin), await joinRoom(server.as('eve'))];
  editor.draft.set(ROOT, 'label', 'Edited');
  await witness.until(({ label }) => label === 'Edited');
  const put = async (query, label) =>
    (await server.admin.send('PUT', `/app${query}`, { ...app, label })).status;

  expect(await put('', 'Other')).toBe(409);
  expect(await put('?fromDraft=true', 'First')).toBe(409);
  expect(await put('?fromDraft=true', 'Edited')).toBe(200);
  editor.draft.set(ROOT, 'label', 'Again');
  await witness.until(({ label }) => label === 'Again');
  expect(await put('?discardDraft=true', 'Other')).toBe(200);
  await editor.until(({ label }) => label === 'Other');
  expect(editor.draft.authorsAt([], true)).toEqual([]);
});

test('G6: only admins get in, and one who is demoted hears no more', async () => {
  const server = await startTestServer({ app, users });
  const outsider = await joinRoom(server.as('ann'));
  expect([(await outsider.closed).code, outsider.draft.file]).toEqual([CLOSE.signedOut, {}]);

  const eve = await joinRoom(server.as('eve'));
  await server.admin.call('PATCH', '/users/eve', { admin: false });
  await server.admin.publish({ ...app, label: 'Private' });
  await eve.closed;
  expect(eve.draft.file.label).toBe('First');
});

test('a copy of another installation’s draft is turned away, and told which draft is here', async () => {
  const [old, server] = [await startTestServer({ app }), await startTestServer({ app })];
  const identityOf = async (it) =>
    (await (await joinRoom(it.admin, { identity: '' })).closed).reason;
  const copy = await joinRoom(old.admin, { identity: await identityOf(old) });
  copy.draft.set(ROOT, 'timezone', 'Europe/Paris');

  const stranger = await joinRoom(
    server.admin,
    { identity: await identityOf(old) },
    copy.draft.doc,
  );
  const { code, reason } = await stranger.closed;
  expect(code).toBe(CLOSE.otherDraft);
  expect((await joinRoom(server.admin, { identity: reason })).draft.file).toEqual(app);
});

test('an update that breaks off halfway leaves nothing in the draft', async () => {
  const server = await startTestServer({ app, users });
  const spoiler = new Y.Doc();
  for (const key of ['timezone', 'other']) {
    spoiler.getMap('cells').set(`["app","${key}"]`, { kind: 'value', value: 'spoiled' });
  }
  const cut = Y.encodeStateAsUpdate(spoiler).slice(0, -1);
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/draft`, [
    SUBPROTOCOL,
    server.admin.token,
  ]);
  await once(socket, 'open');
  const length = [(cut.length & 127) | 128, cut.length >> 7];
  socket.send(Uint8Array.from([0, 2, ...length, ...cut]));
  expect((await once(socket, 'close'))[0]).toBe(CLOSE.malformed);
  expect((await joinRoom(server.admin)).draft.file).toEqual(app);
});

import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import { ROOT } from '#shared/draft/cells';
import { Draft } from '#shared/draft/draft';
import { CLOSE, SUBPROTOCOL } from '#shared/protocol/messages';
import { startTestServer } from '../testing/server';

const app = { format: 1, label: 'First', types: [{ name: 'order' }] };
const users = { eve: { admin: true }, ann: [] };

async function join({ url, token }, params = {}, doc = new Y.Doc()) {
  const draft = new Draft(doc, { author: 'admin', newId: () => crypto.randomUUID() });
  const options = {
    WebSocketPolyfill: WebSocket,
    disableBc: true,
    params,
    protocols: [SUBPROTOCOL, token],
  };
  const provider = new WebsocketProvider(url.replace('http', 'ws'), 'draft', doc, options);
  onTestFinished(() => {
    provider.destroy();
    doc.destroy();
  });
  const next = (emitter, event) => new Promise((resolve) => emitter.once(event, resolve));
  const closed = next(provider, 'closed');
  await Promise.race([next(provider, 'sync'), closed]);
  const until = async (holds) => {
    while (!holds(draft.file)) await next(doc, 'update');
  };
  return { draft, provider, closed, until };
}

test('the draft follows a published file, and an edit reaches other admins and survives a restart', async () => {
  const server = await startTestServer({ app, users });
  const [first, second] = [await join(server.admin), await join(server.as('eve'))];
  expect(first.draft.file).toEqual(app);

  await server.admin.publish({ ...app, label: 'Second' });
  await first.until(({ label }) => label === 'Second');
  first.draft.set(ROOT, 'timezone', 'Europe/Paris');
  await second.until(({ timezone }) => timezone === 'Europe/Paris');
  for (const { provider } of [first, second]) provider.disconnect();
  await server.restart();
  expect((await join(server.admin)).draft.file.timezone).toBe('Europe/Paris');
});

test('a file cannot overwrite unpublished changes, nor be published as a draft that it is not', async () => {
  const server = await startTestServer({ app, users });
  const [editor, witness] = [await join(server.admin), await join(server.as('eve'))];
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
  const outsider = await join(server.as('ann'));
  expect([(await outsider.closed).code, outsider.draft.file]).toEqual([CLOSE.signedOut, {}]);

  const eve = await join(server.as('eve'));
  await server.admin.call('PATCH', '/users/eve', { admin: false });
  await server.admin.publish({ ...app, label: 'Private' });
  await eve.closed;
  expect(eve.draft.file.label).toBe('First');
});

test('a copy of another installation’s draft is turned away, and told which draft is here', async () => {
  const [old, server] = [await startTestServer({ app }), await startTestServer({ app })];
  const identityOf = async (it) => (await (await join(it.admin, { identity: '' })).closed).reason;
  const copy = await join(old.admin, { identity: await identityOf(old) });
  copy.draft.set(ROOT, 'timezone', 'Europe/Paris');

  const stranger = await join(server.admin, { identity: await identityOf(old) }, copy.draft.doc);
  const { code, reason } = await stranger.closed;
  expect(code).toBe(CLOSE.otherDraft);
  expect((await join(server.admin, { identity: reason })).draft.file).toEqual(app);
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
  expect((await join(server.admin)).draft.file).toEqual(app);
});

import { createHmac } from 'node:crypto';
import { zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { loadRescue } from '../../client/devices/load-rescue';
import { unpackRescue } from '../../client/devices/rescue-file';
import { session } from '../../client/session/session.svelte';
import { Client, pathOf } from '../../server/testing/client';
import { startTestServer } from '../../server/testing/server';
import { entriesIn } from './testing/archives';
import { openReplica, openStudio, sync, visit } from './testing/browser';
import { Fixture } from './testing/fixture';
import { newStorage, storageFrom } from './testing/indexed-db';

async function attachmentOf({ url, token }, { fields }) {
  const headers = { authorization: `Bearer ${token}` };
  return (await fetch(`${url}/api/files/${fields.attachments[0].hash}`, { headers })).text();
}

describe.each(Fixture.all())('$name', (fixture) => {
  const { known, now } = fixture;
  const [harbour, quarry, depot] = ['harbour', 'quarry', 'depot'].map((name) => ({
    type: 'inspection',
    id: known.documents[name],
  }));

  function sendWebhook(server, info) {
    const [body, seconds] = [JSON.stringify(info), Math.floor(now() / 1000)];
    const signature = createHmac('sha256', known.webhookKey).update(`one.${seconds}.${body}`);
    return new Client(server.url).send('POST', '/webhooks/readings', body, {
      'webhook-id': 'one',
      'webhook-timestamp': seconds,
      'webhook-signature': `v1,${signature.digest('base64')}`,
    });
  }

  async function expectOfflineWorkOnce({ ines }) {
    const document = await ines.read(quarry);
    expect(document).toMatchObject({
      status: 'submitted',
      fields: { notes: 'Ask for Zoë at the gate. It was open.', fencing: 'Fail' },
    });
    expect(await attachmentOf(ines, document)).toBe('North 12\nSouth 14\n');
    const byInes = (await ines.history(quarry)).filter(({ user }) => user === 'ines');
    const changed = byInes.flatMap(({ changes }) => changes.map(({ field }) => field));
    expect(changed.filter((field) => field === 'notes')).toHaveLength(1);
  }

  describe.each([
    ['database', (clock) => fixture.upgrade(clock)],
    ['backup', (clock) => fixture.restore(clock)],
  ])('the %s', (_, open) => {
    test('G11: shows its documents, history, files and app, each to whom it did', async () => {
      const { admin, ines, url } = await open();
      const document = await admin.read(harbour);
      expect(document).toMatchObject({
        status: 'returned',
        fields: { number: 1001, total: '850.00', defects: [{ description: 'Gate hangs loose' }] },
      });
      expect((await ines.read(harbour)).fields).not.toHaveProperty('total');
      expect(await attachmentOf(ines, document)).toBe('Permit 17\n');
      const authors = new Set((await admin.history(harbour)).map(({ user }) => user));
      expect([...authors]).toEqual(['olga', 'ines', 'ravi']);
      const { comments } = await ines.call('GET', `${pathOf(harbour)}/comments`);
      expect(comments).toMatchObject([{ by: 'olga', text: 'Priced.' }]);
      expect((await admin.call('GET', '/inbox')).entries).toHaveLength(1);
      expect(await admin.list('site', { filter: 'name = "Depot"' })).toHaveLength(1);
      expect(await admin.call('GET', '/app')).toEqual(fixture.json('app.json'));

      const credentials = { username: 'olga', password: known.password };
      const olga = new Client(
        url,
        (await new Client(url).call('POST', '/login', credentials)).token,
      );
      const next = await olga.create('inspection', { site: document.fields.site });
      expect(next.fields.number).toBe(1004);
    });

    test('G10: runs what was queued, opens its secret, and keeps its timers', async () => {
      let time = now();
      const server = await open(() => time);
      const { admin, ines, clockwork } = server;
      await clockwork.settle();
      expect(await admin.list('meter')).toEqual([]);
      await admin.call('POST', '/queue/resume', {});
      await clockwork.settle();
      expect(await admin.list('meter')).toMatchObject([{ fields: { code: 'M-17', reading: 4 } }]);

      expect((await sendWebhook(server, { code: 'M-17', value: 90 })).status).toBe(200);
      await clockwork.settle();
      expect(await admin.list('meter')).toMatchObject([{ fields: { reading: 90 } }]);

      time = Date.parse('2027-04-18T08:00:00Z');
      await clockwork.settle();
      const { comments } = await ines.call('GET', `${pathOf(depot)}/comments`);
      expect(comments).toMatchObject([{ text: 'Reminder: this inspection is due on 2027-04-20.' }]);
    });

    test('goes on from what its source has published', async () => {
      const { admin, clockwork } = await open();
      const byCode = async (type) =>
        Object.fromEntries((await admin.list(type)).map((it) => [it.fields.iata, it]));
      const [sites, before] = [await byCode('site'), await byCode('sign')];
      await admin.edit(sites.HBR, { iata: 'PRT', name: 'Port' });
      await admin.edit(sites.QRY, { name: 'Closed' });
      await admin.call('POST', '/queue/resume', {});
      await admin.call('POST', '/sources/sites/crawls', {});
      await clockwork.settle();
      const { PRT, ...others } = await byCode('sign');
      expect(PRT).toMatchObject({ id: before.HBR.id, fields: { name: 'Port' } });
      expect(others).toEqual({ DPT: before.DPT });
    });

    test('G1: takes the unsent work of a device, which first shows it offline', async () => {
      const server = await open();
      const storage = await storageFrom(fixture.text('device.json'));
      const replica = await openReplica({ user: known.user, storage, now });
      expect(replica.documents('inspection')).toHaveLength(3);
      expect(replica.document(quarry.id).status).toBe('submitted');
      expect([...replica.owed.keys()]).toEqual([quarry.id]);
      const inbox = replica.inbox.map(({ id }) => id);
      expect(inbox).toHaveLength(1);

      await sync(replica, visit(server), known.tokens.ines);
      await expectOfflineWorkOnce(server);
      expect(replica.document(harbour.id).status).toBe('returned');
      expect(replica.draft(depot.id).fields).toEqual({ notes: 'Half a sente' });
      expect(replica.inbox.map(({ id }) => id)).toEqual(inbox);
    });
  });

  test('G11: a change that was made offline in the studio reaches the draft', async () => {
    const origin = visit(await fixture.upgrade());
    const mine = await openStudio(await storageFrom(fixture.text('device.json')));
    const theirs = await openStudio(newStorage());
    await theirs.join(origin, known.tokens.admin);
    expect(theirs.draft.file).toEqual(fixture.json('app.json'));
    await mine.join(origin, known.tokens.admin);
    const renamed = { ...fixture.json('app.json'), label: 'Renamed offline' };
    await vi.waitFor(() => expect(theirs.draft.file).toEqual(renamed), { timeout: 60_000 });
  });

  test('G1: the rescue file loads, with its file, and its draft goes to the inbox', async () => {
    const server = await fixture.upgrade();
    visit(server);
    session.current = { token: known.tokens.admin };
    const zip = zipSync(Object.fromEntries(await entriesIn(fixture.path('rescue'))), { level: 0 });
    const applied = fixture.json('rescue/work.json').commands.length;
    const loaded = await loadRescue(unpackRescue(zip));
    expect(loaded).toEqual({ applied, inbox: 1, known: 0, refusedFiles: [] });
    await expectOfflineWorkOnce(server);
  });

  test('the app file publishes on a new server, and its rules work', async () => {
    const server = await startTestServer({ app: fixture.json('app.json') });
    await server.admin.call('POST', '/processes/register/runs', { parameters: { code: 'M-100' } });
    await server.settle();
    const [meter] = await server.admin.list('meter');
    expect(meter.fields).toEqual({ code: 'M-100', reading: 5 });
    await expect(server.admin.edit(meter, { reading: 4 })).rejects.toThrow(/not run backwards/);
  });
});

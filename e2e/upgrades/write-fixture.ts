import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { ROOT } from '#shared/draft/cells';
import { saveRescue } from '../../client/devices/save-rescue';
import { DraftStore } from '../../client/studio/draft-store';
import { saveFile } from '../../client/ui/save-file';
import { backUp } from '../../server/backup/installation';
import { scratch } from '../../server/backup/testing/backed-up';
import { filesIn } from '../../server/data-folder';
import { pathOf } from '../../server/testing/client';
import { PASSWORD, startTestServer } from '../../server/testing/server';
import { app } from './testing/app';
import { put, unpackBackup } from './testing/archives';
import { openReplica, openStudio, sync, visit } from './testing/browser';
import { CURRENT, FIXTURES, todaysFormats, todaysSchemas } from './testing/formats';
import { dumpStorage, newStorage } from './testing/indexed-db';

// A morning's work, done as users and programs do it. `fixtures.test.ts` knows what came of it.

vi.mock('../../client/ui/save-file');

const CHECKLIST = { fencing: 'Fail', lighting: 'Pass', surfaces: 'Pass', fireSafety: 'N/A' };
const WEBHOOK_KEY = 'made up for this fixture';

const folder = join(FIXTURES, CURRENT);
const offset = Date.parse('2027-04-01T08:00:00Z') - Date.now();
const now = () => Date.now() + offset;

const subjectOf = ({ type, id }) => ({ type, document: id, isNew: false });

async function plan(server, iata, name) {
  const olga = server.as('olga');
  const site = await olga.create('site', { iata, name });
  const defects = [{ description: 'Gate hangs loose', price: '850' }];
  const fields = { site: site.id, inspector: 'ines', due: '2027-04-20', defects };
  return olga.create('inspection', { ...fields, notes: 'Ask for Zoë at the gate.' });
}

async function attach(replica, inspection, name, text) {
  const file = await (await replica.files()).add(new File([text], name, { type: 'text/plain' }));
  await replica.setDraft(subjectOf(inspection), { attachments: [file] });
}

async function save(replica, inspection, fields, action = undefined) {
  await replica.setDraft(subjectOf(inspection), fields);
  expect(await replica.send({ ...subjectOf(inspection), action })).toHaveProperty('command');
}

/** Leaves a file on the server, a clash in the inbox, and a visitor's link, which it gives. */
async function workOnline(server, page, { harbour, quarry }) {
  const offline = await openReplica(page);
  await sync(offline, page.origin, page.token);
  await offline.close();

  const replica = await openReplica(page);
  await server.as('olga').edit(quarry, { lighting: 'Fail' });
  await save(replica, quarry, { lighting: 'Pass' });
  await attach(replica, harbour, 'permit.txt', 'Permit 17\n');
  await save(replica, harbour, CHECKLIST, 'submit');
  await sync(replica, page.origin, page.token);
  await replica.close();
  await server.as('olga').call('POST', `${pathOf(harbour)}/comments`, { text: 'Priced.' });
}

/** Gives the rescue file of that work. */
async function workOffline(page, { quarry, depot }) {
  const replica = await openReplica(page);
  await attach(replica, quarry, 'readings.txt', 'North 12\nSouth 14\n');
  await save(replica, quarry, { notes: 'Ask for Zoë at the gate. It was open.' });
  await save(replica, quarry, CHECKLIST, 'submit');
  await replica.setDraft(subjectOf(depot), { notes: 'Half a sente' });
  await saveRescue(replica);
  await replica.close();
  return new Uint8Array(await vi.mocked(saveFile).mock.lastCall[0].arrayBuffer());
}

async function editDraftOffline(server, { storage, origin }) {
  const store = new DraftStore('admin', storage);
  await store.turnTo(server.core.committer.head.epoch, undefined);
  store.close();
  const studio = await openStudio(storage);
  (await studio.join(origin, server.admin.token)).destroy();
  studio.draft.set(ROOT, 'label', 'Renamed offline');
  studio.store.close();
}

test(`write ${CURRENT}`, async () => {
  const olga = { groups: ['office'], email: 'olga@example.test' };
  const users = { ines: ['inspectors'], olga, ravi: ['reviewers'] };
  const server = await startTestServer({ app, users, now, databaseUrl: undefined });
  const { admin } = server;
  const { token } = server.as('ines');
  const user = await server.as('ines').call('GET', '/me');
  const page = { user, token, now, storage: newStorage(), origin: visit(server) };

  await admin.call('PUT', '/secrets/readingsKey', { value: WEBHOOK_KEY });
  const harbour = await plan(server, 'HBR', 'Harbour');
  const quarry = await plan(server, 'QRY', 'Quarry');
  const depot = await plan(server, 'DPT', 'Depot');
  await workOnline(server, page, { harbour, quarry });
  await admin.call('POST', '/sources/sites/crawls', {});
  await server.settle();
  await admin.call('POST', '/queue/hold', {});
  await server.as('ravi').act(harbour, 'return', { fields: { feedback: 'Look at the gate.' } });
  await admin.call('POST', '/processes/register/runs', { parameters: { code: 'M-17' } });
  await editDraftOffline(server, page);
  const rescue = await workOffline(page, { quarry, depot });
  await server.stop();

  const backup = join(await scratch(), 'backup.tar');
  await backUp(server, backup, now());
  await rm(folder, { recursive: true, force: true });
  await cp(filesIn(server.data), join(folder, 'data/files'), { recursive: true });
  await unpackBackup(backup, join(folder, 'backup'));
  for (const [name, bytes] of Object.entries(unzipSync(rescue))) {
    await put(join(folder, 'rescue', name), bytes);
  }
  for (const [name, script] of Object.entries(await todaysSchemas())) {
    await put(join(folder, `schema.${name}.sql`), script);
  }
  const tokens = { admin: admin.token, ines: token };
  const documents = { harbour: harbour.id, quarry: quarry.id, depot: depot.id };
  const secrets = { tokens, password: PASSWORD, webhookKey: WEBHOOK_KEY };
  const files = {
    app,
    device: await dumpStorage(page.storage),
    formats: await todaysFormats(),
    known: { endedAt: now(), user, documents, ...secrets },
  };
  for (const [name, content] of Object.entries(files)) {
    await put(join(folder, `${name}.json`), `${JSON.stringify(content, null, 2)}\n`);
  }
});

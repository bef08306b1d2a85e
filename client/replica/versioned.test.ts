import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { expect, test, vi } from 'vitest';
import * as Y from 'yjs';
import { DraftStore } from '../studio/draft-store';
import { DeviceDatabase } from './database';
import { openReplica } from './open';
import { isNewerStorage } from './versioned';

const user = { username: 'ann', groups: [] };
const subject = { type: 'job', document: 'one', isNew: true };

function newStorage() {
  return { indexedDB: new IDBFactory(), IDBKeyRange };
}

function replicaOn(storage, options = {}) {
  const tabs = { post: vi.fn(), listen: vi.fn(), awaitLead: vi.fn(), close: vi.fn() };
  return openReplica({ user, storage, tabs, ...options });
}

/** A made-up next release, which drops one table, adds another, and rewrites some rows. */
function nextRelease(database, dropped, rewritten) {
  database
    .version(database.verno + 1)
    .stores({ [dropped]: null, later: '' })
    .upgrade((it) => it.table(rewritten).toCollection().modify({ isUpgraded: true }));
  return database;
}

const nextDevice = (storage) => nextRelease(new DeviceDatabase('ann', storage), 'states', 'drafts');
const nextStudio = (storage) => nextRelease(new DraftStore('ann', storage), 'holding', 'updates');

test('G1: the next version keeps commands, drafts and owed files, and the order of work', async () => {
  const storage = newStorage();
  const old = new DeviceDatabase('ann', storage);
  await old.outbox.bulkAdd([{ command: { id: 'a' } }, { command: { id: 'b' } }]);
  await old.outbox.delete(2);
  await old.drafts.put({ ...subject, fields: { notes: 'Half a' } });
  await old.owed.put({ document: 'one', files: { abc: null } });
  await old.contents.put({ hash: 'abc', blob: new Blob(['A photo']) });
  old.close();

  const next = nextDevice(storage);
  await next.outbox.add({ command: { id: 'c' } });
  expect(await next.outbox.toArray()).toEqual([
    { position: 1, command: { id: 'a' } },
    { position: 3, command: { id: 'c' } },
  ]);
  expect(await next.drafts.get('one')).toMatchObject({
    fields: { notes: 'Half a' },
    isUpgraded: true,
  });
  expect(await next.owed.toArray()).toEqual([{ document: 'one', files: { abc: null } }]);
  expect(await (await next.contents.get('abc')).blob.text()).toBe('A photo');
  next.close();
});

test('G1: a tab makes way for an upgrade, but only once all that was typed is on disk', async () => {
  const storage = newStorage();
  const onSuperseded = vi.fn();
  const replica = await replicaOn(storage, { onSuperseded });
  let finishPhoto;
  const photo = new Promise((resolve) => (finishPhoto = resolve));
  void replica.prepareDraft('one', () => photo.then((it) => replica.setDraft(subject, it)));

  const next = nextDevice(storage);
  const blocked = new Promise((resolve) => next.on('blocked', resolve));
  const opening = next.open();
  await blocked;
  void replica.setDraft(subject, { notes: 'Typed meanwhile' });
  expect(onSuperseded).not.toHaveBeenCalled();
  finishPhoto({ photos: ['abc'] });

  await opening;
  expect(onSuperseded).toHaveBeenCalledOnce();
  expect(await next.drafts.get('one')).toMatchObject({
    fields: { notes: 'Typed meanwhile', photos: ['abc'] },
    isUpgraded: true,
  });
});

test('the studio makes way too, and its last change is upgraded with the rest', async () => {
  const storage = newStorage();
  const [store, doc] = [new DraftStore('ann', storage), new Y.Doc()];
  await store.keep(doc, (writing) => void writing);
  doc.getText('label').insert(0, 'Site');
  store.onUpgrade(() => {
    doc.getText('label').insert(4, ' visits');
    store.close();
  });

  const copy = new Y.Doc();
  for (const { bytes, isUpgraded } of await nextStudio(storage).updates.toArray()) {
    expect(isUpgraded).toBe(true);
    Y.applyUpdate(copy, bytes);
  }
  expect(copy.getText('label').toString()).toBe('Site visits');
});

test.each([
  ['replica', nextDevice, replicaOn],
  ['studio', nextStudio, (storage) => new DraftStore('ann', storage).keep(new Y.Doc(), vi.fn())],
])('an older %s refuses a newer database, and leaves it as it is', async (_, next, openOlder) => {
  const storage = newStorage();
  const database = await next(storage).open();
  const before = await storage.indexedDB.databases();

  await expect(openOlder(storage)).rejects.toSatisfy(isNewerStorage);
  expect(await storage.indexedDB.databases()).toEqual(before);
  const counts = await Promise.all(database.tables.map((table) => table.count()));
  expect(Math.max(...counts)).toBe(0);
});

test('storage that fails for another reason is not taken for a newer one', async () => {
  const indexedDB = { open: () => expect.unreachable('Private browsing') };
  const failure = await replicaOn({ indexedDB, IDBKeyRange }).catch((error) => error);
  expect([failure.message, isNewerStorage(failure)]).toEqual([
    expect.stringMatching(/Priv/),
    false,
  ]);
});

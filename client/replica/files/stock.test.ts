import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { expect, test } from 'vitest';
import { compileApp } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import { DeviceDatabase } from '../database';
import { Mirror } from '../mirror';
import { LoadedPage, pageTexts } from '../page';
import { unheld } from './owed';
import { evict, filesWanted } from './stock';

const DAY = 86_400_000;

const job = {
  name: 'job',
  fields: [{ name: 'photos', type: 'photo' }],
  statuses: [{ name: 'open' }, { name: 'done' }],
  accessGroups: [{ name: 'owner', members: ['creator'], grants: [{ edit: '*' }] }],
  actions: [{ name: 'finish', from: { open: ['owner'] }, to: 'done' }],
};

const hashOf = (name) => Buffer.from(name).toString('hex').padEnd(64, '0');
const holding = (...names) => ({
  photos: names.map((name) => ({ hash: hashOf(name), name, type: 'image/png', size: 10 })),
});

test('G1: old copies leave under the budget, and unsent files never do', async () => {
  const database = new DeviceDatabase('ann', { indexedDB: new IDBFactory(), IDBKeyRange });
  const mirror = new Mirror(database, { username: 'ann', groups: [] });
  mirror.app = compileApp(appFile.parse({ format: 1, types: [job] }), 1);
  const documents = [
    { id: 'a', type: 'job', createdBy: 'ann', status: 'open', fields: holding('own job') },
    { id: 'b', type: 'job', createdBy: 'ann', status: 'done', fields: holding('older', 'newer') },
  ];
  const page = new LoadedPage({ key: 1, type: 'job', round: '', ...pageTexts(documents) });
  mirror.confirmed.update([page], [1]);
  await database.drafts.put({ document: 'c', fields: holding('draft') });
  await database.outbox.add({ command: { id: 'd', fields: { lines: [holding('outbox')] } } });
  await database.inbox.put({ id: 'e', command: { fields: holding('inbox') } });
  await database.owed.put({ document: 'f', files: { [hashOf('owed')]: null } });

  const safe = ['draft', 'outbox', 'inbox', 'owed', 'own job'];
  const names = [...safe, 'withdrawn', 'older', 'newer', 'just added'];
  for (const [index, name] of names.entries()) {
    const usedAt = name === 'just added' ? DAY : index;
    await database.copies.put({ hash: hashOf(name), size: 10, usedAt });
    await database.contents.put({ hash: hashOf(name) });
  }
  async function leftUnder(budget) {
    await evict({ mirror, now: () => DAY }, filesWanted(mirror), budget);
    const left = await database.contents.toCollection().primaryKeys();
    return names.filter((name) => left.includes(hashOf(name)));
  }

  expect(await leftUnder(1000)).toEqual([...safe, 'older', 'newer', 'just added']);
  expect(await leftUnder(30)).toEqual([...safe, 'newer', 'just added']);
  expect(await leftUnder(0)).toEqual([...safe, 'just added']);
});

test('an action waits for its files, and only what builds on it waits too', () => {
  const outbox = [
    { id: 'edit x', kind: 'edit', document: 'x' },
    { id: 'submit x', kind: 'act', document: 'x', after: ['edit x'] },
    { id: 'refer to x', kind: 'create', document: 'z', after: ['submit x'] },
    { id: 'submit z', kind: 'act', document: 'z', after: ['refer to x'] },
    { id: 'submit y', kind: 'act', document: 'y' },
  ].map((command) => ({ command }));
  const going = (reason) =>
    [...unheld(outbox, new Map([['x', { files: { a: reason } }]]))].map((it) => it.command.id);
  expect(going(null)).toEqual(['edit x', 'submit y']);
  expect(going('Too large.')).toHaveLength(outbox.length);
});

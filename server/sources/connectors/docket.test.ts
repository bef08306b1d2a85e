import { expect, test } from 'vitest';
import { startTestServer } from '../../testing/server';
import { countsOf, deskAt, PART, PUBLISH } from '../testing/feed';

/** The office pulls from the depot and pushes to it. The depot needs no more than a token. */
async function openPair() {
  const depot = await startTestServer({ app: { format: 1, types: [PART] } });
  const push = {
    rule: 'publishToHttp',
    url: `${depot.url}/api/receive/part?key=code`,
    headers: { authorization: 'Bearer {{SECRET["depot"]}}' },
  };
  const own = { kind: 'docket', type: 'part', key: 'code' };
  const app = {
    format: 1,
    types: [PART],
    pipelines: [
      { name: 'pull', on: { onPublish: [{ ...PUBLISH, keepEdits: true }] } },
      { name: 'push', on: { onPublish: [push] } },
    ],
    sources: [
      {
        name: 'theirs',
        connector: { ...own, url: depot.url, secret: 'depot' },
        pipelines: ['pull'],
      },
      { name: 'ours', connector: own, pipelines: ['push'] },
    ],
  };
  const office = await startTestServer({ app, reach: { allowHosts: [new URL(depot.url).host] } });
  await office.admin.call('PUT', '/secrets/depot', { value: depot.admin.token });
  const [theirs, ours] = [deskAt(office, 'theirs'), deskAt(office, 'ours')];
  const partAt = async ({ admin }, code) =>
    (await admin.list('part', { filter: `code = "${code}"` }))[0];
  const fieldsAt = async ({ admin }) =>
    (await admin.list('part', { sort: 'code' })).map(({ fields }) => fields);

  return {
    ...{ depot, office, theirs, ours, partAt },
    edit: async (server, code, fields) => server.admin.edit(await partAt(server, code), fields),
    /** Two rounds carry any change over and back. A third must find nothing to do. */
    async inStep() {
      for (const desk of [ours, theirs, ours, theirs]) await desk.crawl();
      for (const desk of [ours, theirs]) {
        expect(Object.keys(countsOf(await desk.crawl()))).toEqual(['unchanged']);
      }
      expect(await fieldsAt(office)).toEqual(await fieldsAt(depot));
      return fieldsAt(office);
    },
  };
}

test('G8: two servers keep each other in step, and no change echoes', async () => {
  const { depot, office, partAt, edit, inStep } = await openPair();
  for (const code of ['a', 'b', 'c']) await depot.admin.create('part', { code, name: '{{1}}' });
  for (const code of ['d', 'e']) await office.admin.create('part', { code });
  expect(await inStep()).toHaveLength(5);

  await edit(depot, 'a', { name: 'Bolt' });
  await edit(office, 'a', { stock: 4 });
  await depot.admin.delete(await partAt(depot, 'd'));
  await office.admin.delete(await partAt(office, 'b'));
  expect(await inStep()).toMatchObject([
    { code: 'a', name: 'Bolt', stock: 4 },
    { code: 'c', name: '{{1}}' },
    { code: 'e' },
  ]);
  for (const server of [depot, office]) {
    expect([(await partAt(server, 'a')).version, (await partAt(server, 'c')).version]).toEqual([
      3, 1,
    ]);
  }
});

test('G8: the echo of a change undoes no later one, on either side', async () => {
  const { depot, office, theirs, ours, edit, inStep } = await openPair();
  await depot.admin.create('part', { code: 'a', stock: 1 });
  await inStep();

  await edit(office, 'a', { stock: 2 });
  await ours.crawl();
  await edit(office, 'a', { stock: 3 });
  await theirs.crawl();
  expect(await inStep()).toMatchObject([{ stock: 3 }]);

  await edit(depot, 'a', { stock: 4 });
  await theirs.crawl();
  await edit(depot, 'a', { stock: 5 });
  expect(await inStep()).toMatchObject([{ stock: 5 }]);
});

test('G8: a clash keeps both values, and shows until someone settles it', async () => {
  const { depot, office, theirs, ours, partAt, edit, inStep } = await openPair();
  await depot.admin.create('part', { code: 'a', stock: 1 });
  await inStep();
  await edit(depot, 'a', { stock: 2 });
  await edit(office, 'a', { stock: 3 });
  for (const desk of [theirs, ours, theirs, ours]) await desk.crawl();
  expect((await partAt(depot, 'a')).fields.stock).toBe(2);
  expect((await partAt(office, 'a')).fields.stock).toBe(3);
  expect((await ours.failures())[0].problem.message).toMatch(/409.*Stock/);

  await edit(office, 'a', { stock: 2 });
  expect(await inStep()).toMatchObject([{ stock: 2 }]);
});

test('G6: a server receives only what its caller may write, and shows no hidden key', async () => {
  const server = await startTestServer({ app: { format: 1, types: [PART] }, users: { ann: [] } });
  await server.admin.create('part', { code: 'a' });
  const send = (action, code) =>
    server.as('ann').send('POST', '/receive/part?key=code', { action, item: { code } });
  expect([(await send('add', 'a')).status, (await send('add', 'b')).status]).toEqual([403, 403]);
  expect((await send('delete', 'a')).body).toEqual({ id: null });
  expect(await server.admin.list('part')).toHaveLength(1);
});

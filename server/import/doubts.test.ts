import { expect, test } from 'vitest';
import { startTestServer } from '../testing/server';

// Files that can be read in more than one way, where a guess would lose something unseen.

const text = (name) => ({ name, type: 'text' });
const columns = [text('drug'), { name: 'count', type: 'integer' }, text('batch')];

const app = {
  format: 1,
  userGroups: ['staff'],
  types: [
    {
      name: 'owner',
      create: ['staff'],
      fields: [
        ...['name', 'phone', 'no'].map(text),
        { name: 'born', type: 'date' },
        { name: 'items', type: 'lines', fields: columns },
      ],
      accessGroups: [
        {
          name: 'staff',
          members: ['group:staff'],
          grants: [{ edit: '*', except: ['items.batch'] }],
        },
      ],
    },
  ],
};

async function start() {
  const server = await startTestServer({ app, users: { ann: ['staff'] } });
  const by =
    (client) =>
    (csv, query = 'key=name') =>
      client.call('POST', `/import/owner?${query}`, csv);
  const owners = async () => (await server.admin.list('owner')).map(({ fields }) => fields);
  return { server, owners, load: by(server.admin), loadAsAnn: by(server.as('ann')) };
}

const refusedWith = (cause) => ({
  updated: 0,
  refused: [{ message: expect.stringMatching(cause) }],
});

test('a row of data that names more fields than the header is a question', async () => {
  const { load, owners } = await start();
  const csv = 'Name,Contact by,Newsletter\nAnn,Mail,Yes\nCy,Phone,No\nDi,Mail,';
  await expect(load(csv, '')).rejects.toThrow(/in row 1 or in row 3.*header=1 or \?header=3/);
  await expect(load(csv, 'header=9')).rejects.toThrow('Row 9 is empty');
  await load(csv, 'header=1');
  expect((await owners()).map(({ name }) => name)).toEqual(['Ann', 'Cy', 'Di']);
});

test.each([
  ['a note as wide as the table', 'Saved on,Monday,by Bo\nName,Phone,Remark\nAnn,1,x'],
  ['a form that names a field', 'Name,Harbour Vets\nName,Phone\nAnn,1'],
])('%s above the header is no question', async (_what, csv) => {
  const { load } = await start();
  expect(await load(csv)).toMatchObject({ created: 1, refused: [] });
});

test.each([
  ['a wider one', 'name,phone\nA,1\nname,phone,no\nB,2,3', 'Rows 1 and 3 have different'],
  ['a narrower one', 'name,phone,no\nA,1,2\nname,no\nB,3', 'Rows 1 and 3 have different'],
  ['one in another order', 'name,phone,no\nA,1,2\nname,no,phone\nB,3,4', 'Rows 1 and 3 have'],
  ['a row that looks like one', 'name,Kind\nA,x\nPhone,No\nC,z', 'in row 1 or in row 3'],
])('a header that is followed by %s loses no row', async (_what, csv, cause) => {
  const { load, owners } = await start();
  await expect(load(csv, '')).rejects.toThrow(cause);
  expect(await owners()).toEqual([]);
});

test('a header that is repeated in other letters is no document', async () => {
  const { load } = await start();
  expect(await load('name,phone\nA,1\nName,Phone,\nB,2')).toMatchObject({
    created: 2,
    refused: [],
  });
});

test('a quote that is never closed swallows no rows', async () => {
  const { load, owners } = await start();
  await expect(load('name,no\nA,"Big b\nC,c\nD,"d"\nE,e')).rejects.toThrow('Row 2 opens a quote');
  expect(await owners()).toEqual([]);

  await load('name,no\n"a,b" ,1\n"Big" box,2\n5" pipe,3\n"""Hi""\nthere",4');
  const names = (await owners()).map(({ name }) => name);
  expect(names).toEqual(['a,b', '"Big" box', '5" pipe', '"Hi"\nthere']);
});

test('a row that ends early makes a document, and clears nothing of one', async () => {
  const { load, owners } = await start();
  const ragged = 'name,phone,no,items.drug,items.count\nAnn,1,7,A,2\nBo,2';
  expect(await load(ragged)).toMatchObject({ created: 2 });
  expect(await load(ragged)).toMatchObject({ unchanged: 2 });
  const before = await owners();

  for (const [row, heading] of [
    ['Ann,1', 'no'],
    ['Ann,1,7', 'items.drug'],
    ['Ann,1,7,A', 'items.count'],
  ]) {
    const answer = await load(`name,phone,no,items.drug,items.count\n${row}`);
    expect(answer).toMatchObject(refusedWith(`ends before ${heading}\\.`));
  }
  expect(await owners()).toEqual(before);
});

test('a row that ends early takes no group from a user', async () => {
  const { server } = await start();
  const answer = await server.admin.call(
    'POST',
    '/users/import',
    'Username,Name,Groups\nann,Ann B',
  );
  expect(answer).toMatchObject(refusedWith('ends before Groups'));
});

test('a hidden value stays with its line, or the lines are refused', async () => {
  const { load, loadAsAnn, owners } = await start();
  await load('name,items.drug,items.count,items.batch\nx,A,1,a\nx,B,2,b\nx,C,3,c\nx,D,4,d');
  const head = 'name,items.drug,items.count';
  const lines = async () => (await owners())[0].items.map(({ drug, batch }) => drug + batch);

  await loadAsAnn(`${head}\nx,B,1\nx,C,3\nx,D,4`);
  expect(await lines()).toEqual(['Bb', 'Cc', 'Dd']);
  for (const rows of ['x,B,1\nx,E,4', 'x,C,3\nx,D,4\nx,E,1']) {
    expect(await loadAsAnn(`${head}\n${rows}`)).toMatchObject(refusedWith('not clear which'));
  }
  await loadAsAnn(`${head}\nx,B,1\nx,C2,3\nx,D,4`);
  expect(await lines()).toEqual(['Bb', 'C2c', 'Dd']);
});

test('dates of three pairs of digits may have the year first', async () => {
  const { load, owners } = await start();
  const csv = 'name,born\nAnn,25-04-23\nBo,26-05-24';
  await expect(load(csv)).rejects.toThrow(/2023-04-25 or 2025-04-23.*=dmy or \?dateOrder=ymd/);
  await load(csv, 'dateOrder=ymd');
  // There is no 85th day.
  await load('name,born\nCy,25-04-23\nDi,26-05-85');
  const dates = (await owners()).map(({ born }) => born);
  expect(dates).toEqual(['2025-04-23', '2026-05-24', '2023-04-25', '1985-05-26']);
});

test('the id of a deleted document is refused with the way round it', async () => {
  const { server, load } = await start();
  const { id } = await server.admin.create('owner', { name: 'Ann' });
  await server.admin.call('DELETE', `/documents/owner/${id}`);
  expect(await load(`_id,name\n${id},Ann`, '')).toMatchObject(
    refusedWith('deleted.*Leave it empty'),
  );
});

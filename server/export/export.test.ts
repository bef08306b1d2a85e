import fc from 'fast-check';
import readXlsx from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { fileFrom, shop } from '../import/testing/sheets';
import { startTestServer } from '../testing/server';

const users = { ann: ['staff'], bob: ['staff'] };

const pieces = [...'=+-@\'",;\t\r\n <&\u0001é😀5', '\r\n', '_x000D_', '007', 'Total', '1.200'];
const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 });
const time = fc.date({ min: new Date('1850'), max: new Date('2150'), noInvalidDate: true });
const digits = fc.oneof(fc.bigInt(-999_999n, 999_999n), fc.bigInt(-(10n ** 25n), 10n ** 25n));
const degrees = fc.double({ min: -90, max: 90, noNaN: true });
const options = ['=a', { name: 'b', label: 'Bee' }, { name: 'c', label: 'b' }];

function kindsWith(sites) {
  return {
    text: [text],
    longText: [text],
    barcode: [text],
    integer: [fc.maxSafeInteger()],
    decimal: [digits.map((it) => `${it}e-3`), { scale: 3 }],
    boolean: [fc.boolean()],
    date: [time.map((it) => it.toISOString().slice(0, 10))],
    datetime: [
      fc.oneof(
        time.map((it) => it.toISOString()),
        fc.constant('2027-11-07T06:30:00Z'),
      ),
    ],
    choice: [fc.constantFrom('=a', 'b', 'c'), { options }],
    user: [fc.constantFrom('ann', 'bob')],
    reference: [fc.constantFrom(...sites), { to: 'site' }],
    location: [fc.record({ latitude: degrees, longitude: degrees, accuracy: fc.option(fc.nat()) })],
  };
}

test.each(['csv', 'xlsx'])(
  'every %s export imports again unchanged, here and in an empty server',
  async (format) => {
    const siteIds = ['s1', 's2', 's3', 's4'];
    const kinds = Object.entries(kindsWith(siteIds));
    const fields = kinds.map(([type, [, more]]) => ({ name: `${type}Value`, type, ...more }));
    const lists = ['items', 'extras'].map((name) => ({ name, type: 'lines', fields }));
    const others = [
      { name: 'number', type: 'sequence' },
      { name: 'scan', type: 'file' },
    ];
    const site = { name: 'site', title: ['name'], fields: [{ name: 'name', type: 'text' }] };
    const types = [site, { name: 'thing', fields: [...fields, ...lists, ...others] }];
    const start = async () => {
      const { admin } = await startTestServer({ app: { ...shop, types }, users });
      await admin.call('POST', '/import/site', '_id,name\ns1,Pier\ns2,Twin\ns3,Twin\ns4,=s1');
      return admin;
    };
    const [here, there] = [await start(), await start()];

    const values = Object.fromEntries(kinds.map(([type, [it]]) => [`${type}Value`, fc.option(it)]));
    const lines = fc.array(fc.record(values), { maxLength: 3 });
    const things = fc.sample(fc.record({ ...values, items: lines, extras: lines }), {
      seed: 5,
      numRuns: 120,
    });
    for (const thing of things) await here.create('thing', thing);

    const file = await fileFrom(here, `/export/thing?format=${format}`);
    expect(await here.call('POST', '/import/thing', file)).toMatchObject({
      unchanged: 120,
      refused: [],
    });
    expect(await there.call('POST', '/import/thing', file)).toMatchObject({
      created: 120,
      refused: [],
    });
    // A new document gets its texts without the spaces around them, as from any file.
    const tidied = (documents) =>
      JSON.parse(JSON.stringify(documents), (_key, value) =>
        typeof value === 'string' ? value.trim().replace(/\r+\n/g, '\n') || null : value,
      );
    expect(tidied(await there.list('thing'))).toEqual(tidied(await here.list('thing')));
  },
  90_000,
);

test('formulas stay text, numbers stay numbers, and files are listed by name', async () => {
  const { admin } = await startTestServer({ app: shop });
  const scan = [await admin.call('POST', '/files?name=plan.txt', 'plan')];
  await admin.create('order', { code: '=1+1', margin: '-5', due: '2027-04-03', scan });
  await admin.create('order', { code: '-5' });
  const csv = String(await fileFrom(admin, '/export/order'));
  expect(csv).toMatch(/\n'=1\+1,2027-04-03,,-5.00,plan.txt,Open,.*\r\n-5,/);
  const [{ data }] = await readXlsx(await fileFrom(admin, '/export/order?format=xlsx'));
  expect(data[1].slice(0, 5)).toEqual(['=1+1', new Date('2027-04-03'), null, -5, 'plan.txt']);
});

test('a sort, a filter and ids hold across pages', async () => {
  const { admin } = await startTestServer({ app: shop });
  const rows = Array.from({ length: 1_100 }, (_, n) => `c${n},${n % 9 ? (n * 37) % 101 : ''}`);
  await admin.call('POST', '/import/order', ['code,margin', ...rows].join('\n'));
  const exported = async (query) =>
    String(await fileFrom(admin, `/export/order?${new URLSearchParams(query)}`)).match(/^c\d+/gm);
  for (const query of [{}, { sort: '-margin,code' }, { filter: 'margin > 50', search: 'c1' }]) {
    const listed = await admin.list('order', query);
    expect(await exported(query)).toEqual(listed.map(({ fields }) => fields.code));
  }
  const [first, second] = await admin.list('order');
  expect(await exported({ ids: [second.id, first.id] })).toEqual(['c1', 'c0']);
});

test('G6: an export holds what its user may see of each document, and imports again unchanged', async () => {
  const server = await startTestServer({ app: shop, users });
  const [ann, bob] = [server.as('ann'), server.as('bob')];
  const shared = await bob.create('order', {
    code: 'shared',
    margin: '77.7',
    items: [{ part: 'nut', price: '88.8' }],
  });
  await bob.create('order', { code: 'private' });
  await bob.call('POST', '/bulk/order/close', { ids: [shared.id] });
  await ann.create('order', { code: 'own', margin: '1.5' });

  const file = await fileFrom(ann, '/export/order');
  expect(String(file)).toMatch(/shared.*nut.*\r\nown.*1\.50/);
  expect(String(file)).not.toMatch(/77\.7|88\.8|private/);
  expect(String(await fileFrom(ann, '/export/order?filter=margin>70'))).not.toMatch('shared');
  expect(await ann.call('POST', '/import/order', file)).toMatchObject({
    unchanged: 2,
    refused: [],
  });
});

test('G6: Export Documents gives its user one file of what was done, deleted documents too', async () => {
  const server = await startTestServer({ app: shop, users });
  const [ann, bob] = [server.as('ann'), server.as('bob')];
  const orders = [
    await ann.create('order', { code: 'mine' }),
    await bob.create('order', { code: 'his' }),
  ];
  await ann.create('order', { code: 'unchosen' });
  const answer = await ann.call('POST', '/bulk/order/archive', { ids: orders.map(({ id }) => id) });
  const path = answer.export.replace('/api', '');
  expect(String(await fileFrom(ann, path)).match(/^\w+/gm)).toEqual(['mine']);
  expect(await ann.list('order')).toHaveLength(1);
  await expect(fileFrom(bob, path)).rejects.toThrow('404');
});

test("Import Documents runs once, on the user's own upload or on a file field", async () => {
  const server = await startTestServer({ app: shop, users });
  const [ann, bob] = [server.as('ann'), server.as('bob')];
  const upload = await ann.call('POST', '/files?name=rows.csv', 'margin\n1\nmuch');
  for (const code of ['a', 'b']) await ann.create('order', { code, scan: [upload] });
  const imported = { created: 1, refused: [{ row: 3 }] };
  expect(await ann.call('POST', '/bulk/order/unpack', { filter: '' })).toMatchObject({
    done: 2,
    imported,
  });

  const body = { filter: '', import: { file: upload.hash } };
  expect(await ann.call('POST', '/bulk/order/load', body)).toMatchObject({ done: 3, imported });
  expect(await ann.list('order')).toHaveLength(4);
  expect((await bob.send('POST', '/bulk/order/load', body)).status).toBe(404);
  expect((await ann.send('POST', '/bulk/order/load', { ids: [] })).status).toBe(422);
});

test.each([
  ['bulk', [{ rule: 'folder', rules: [{ rule: 'exportDocuments' }] }], 'in another rule'],
  ['user', [{ rule: 'importDocuments' }], 'cannot run in a user action'],
])('a %s action cannot have %j', async (kind, rules, message) => {
  const { admin } = await startTestServer();
  const actions = [{ name: 'go', kind, from: { open: ['staff'] }, rules }];
  await expect(admin.publish({ ...shop, types: [{ ...shop.types[0], actions }] })).rejects.toThrow(
    message,
  );
});

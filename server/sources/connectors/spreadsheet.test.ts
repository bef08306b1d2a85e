import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startTestServer } from '../../testing/server';
import { appWith, countsOf, deskAt, PART, scratchFolder } from '../testing/feed';

const CONNECTOR = { kind: 'spreadsheet', path: 'sheet', key: 'code' };

async function openSheet() {
  const folder = await scratchFolder();
  const reach = { allowFolders: [folder] };
  const server = await startTestServer({ app: appWith(CONNECTOR), reach });
  const save = (content) => writeFile(join(folder, 'sheet'), content);
  async function read(content, settings = {}) {
    await save(content);
    const connector = { ...CONNECTOR, ...settings };
    const { body } = await server.admin.send('POST', '/sources/preview', { connector });
    return body.error?.message ?? body.items.map(({ item, fault }) => fault ?? item);
  }
  return { ...deskAt(server), server, save, read };
}

test('rows become documents, and the same rows saved another way are unchanged', async () => {
  const { save, crawl, codes, failures } = await openSheet();
  await save('code,name\n007,"Bolt, long"\n8,Nut\n');
  await crawl();
  expect(await codes()).toEqual(['007', '8']);
  await save('\ufeffStock list\r\n\r\nname;CODE\r\nNut;8\r\nBolt, long;007\r\n');
  expect(countsOf(await crawl())).toEqual({ unchanged: 2 });

  await save('code,name\n007,Bolt, long\n8,Nut\n');
  expect(countsOf(await crawl())).toEqual({ unchanged: 1, failed: 1 });
  expect((await failures())[0].problem.message).toMatch(/^Row 2: It has more cells/);
  await save('');
  expect((await crawl()).error.message).toBe('The file is empty.');
  expect(await codes()).toEqual(['007', '8']);
});

test.each([
  ['is cut off', 'code,name,stock\na,A,1\nb,B', /last row, 3, .* cut off/],
  ['leaves a quote open', 'code,name,stock\na,"A,1\nb,B,2\nc,"C",3', /^Row 2 opens a quote/],
])('a file that %s deletes and clears nothing', async (_what, content, cause) => {
  const { server, save, crawl } = await openSheet();
  await save('code,name,stock\na,A,1\nb,B,2\nc,C,3');
  await crawl();
  const before = await server.admin.list('part');
  await save(content);
  expect((await crawl()).error.message).toMatch(cause);
  expect(await server.admin.list('part')).toEqual(before);
});

test('numbers and dates are read as their column writes them, and never guessed', async () => {
  const { read } = await openSheet();
  const typed = { numbers: 'price', dates: 'due' };
  expect(await read('code;price;due\na;1.234;01/02/2027\nb;0,5;31/12/2027 10:30', typed)).toEqual([
    { code: 'a', price: '1234', due: '2027-02-01' },
    { code: 'b', price: '0.5', due: '2027-12-31T10:30' },
  ]);
  const doubtful = 'code;price;due\na;1.234;\nb;free;';
  expect(await read(doubtful, typed)).toMatch(/could be 1.234 or 1234.*"decimal" to "point" or/);
  expect(await read(doubtful, { ...typed, decimal: 'point' })).toEqual([
    { code: 'a', price: '1.234', due: null },
    'price: "free" is not a number with a decimal point.',
  ]);
});

test('a last row of totals is reported, and is no item', async () => {
  const { read } = await openSheet();
  expect(await read('code,stock\nTotal,1\nTotal:,1')).toEqual([
    { code: 'Total', stock: '1' },
    expect.stringMatching(/the sheet's totals/),
  ]);
});

test('a column that is missing or doubled fails the listing', async () => {
  const { read } = await openSheet();
  expect(await read('code,title\na,b', { columns: 'name' })).toMatch(/no column "name". It has/);
  expect(await read('code,name,name\na,b,c')).toMatch(/two columns named "name"/);
});

test('a workbook gives the same items as a CSV file', async () => {
  const { read } = await openSheet();
  const fields = [...PART.fields, { name: 'due', type: 'date' }];
  const maker = await startTestServer({ app: { format: 1, types: [{ ...PART, fields }] } });
  await maker.admin.create('part', { code: '007', name: 'Bolt', stock: 1234, due: '2027-02-01' });
  for (const format of ['xlsx', 'csv']) {
    const headers = { authorization: `Bearer ${maker.admin.token}` };
    const file = await fetch(`${maker.url}/api/export/part?format=${format}`, { headers });
    const bytes = Buffer.from(await file.arrayBuffer());
    expect(await read(bytes, { columns: 'name, stock', dates: 'due' })).toMatchObject([
      { code: '007', name: 'Bolt', stock: '1234', due: '2027-02-01' },
    ]);
  }
});

test('a row of totals does not hold deletions back', async () => {
  const { save, crawl, codes } = await openSheet();
  await save('name,code,stock\nBolt,a,1\nNut,b,2\nTotal,,3');
  await crawl();
  await save('name,code,stock\nBolt,a,1\nTotal,,1');
  await crawl();
  expect(await codes()).toEqual(['a']);
});

test('a heading fills the field of that name or label, however it is spelled', async () => {
  const { server, save, crawl, failures } = await openSheet();
  const size = { name: 'size', type: 'text', label: 'Size in "' };
  const types = [{ ...PART, fields: [...PART.fields, size] }];
  await server.admin.publish(appWith(CONNECTOR, { types }));
  await save('Code,NAME,Stock,stock,"Size in """\na,Bolt,1,2,3/4');
  await crawl();
  const [{ fields }] = await server.admin.list('part');
  expect(fields).toEqual({ code: 'a', name: 'Bolt', stock: 2, size: '3/4' });

  await save('Code,NAME,Name\na,Bolt,Nut');
  await crawl();
  expect((await failures())[0].problem.message).toMatch(/Both "NAME" and "Name" could fill "name"/);
});

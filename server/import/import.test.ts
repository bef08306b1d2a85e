import { describe, expect, test, vi } from 'vitest';
import { startTestServer } from '../testing/server';

const app = {
  format: 1,
  timezone: 'Europe/Amsterdam',
  userGroups: ['buyers'],
  types: [
    {
      name: 'part',
      title: ['name'],
      create: ['buyers'],
      fields: [
        { name: 'code', type: 'text', unique: true },
        { name: 'name', type: 'text' },
        { name: 'price', label: 'Unit price', type: 'decimal', unit: '€' },
        { name: 'stock', type: 'integer' },
        { name: 'due', type: 'date' },
        { name: 'seenAt', type: 'datetime' },
        { name: 'active', type: 'boolean' },
        {
          name: 'grade',
          type: 'choice',
          options: ['A', { name: 'b', label: 'Second rate' }],
          default: '"A"',
        },
        { name: 'buyer', type: 'user' },
        { name: 'partOf', type: 'reference', to: 'part' },
        { name: 'number', type: 'sequence', prefix: 'P-' },
      ],
      accessGroups: [{ name: 'owner', members: ['creator'], grants: [{ edit: '*' }] }],
    },
  ],
};

async function start(limits = {}) {
  const server = await startTestServer({ app, users: { ann: ['buyers'], bob: [] }, limits });
  const send = (csv, query = 'key=code', headers = {}) =>
    server.as('ann').send('POST', `/import/part?${query}`, csv, headers);
  const parts = async () => (await server.admin.list('part')).map(({ fields }) => fields);
  return { server, send, parts };
}

const rowsOf = (count) => `code\n${Array.from({ length: count }, (_, n) => `c${n}`).join('\n')}`;

describe('a file as people save it gives the same documents as a clean one', () => {
  const expected = [
    { code: '007', name: 'Valve, 5" wide', price: '1234.50', due: '2027-04-23', active: true },
    { code: '0E8', name: 'Café', price: '-3.00', due: '2027-01-02', active: false },
  ];
  // prettier-ignore
  test.each([
    ['clean', 'code,name,price,due,active\n007,"Valve, 5"" wide",1234.5,2027-04-23,true\n0E8,Café,-3,2027-01-02,false'],
    ['European', '\ufeffsep=;\r\nCODE;Name;Unit price;Due;Active\r\n007;Valve, 5" wide;1.234,50 €;23.4.2027;ja\r\n0E8;Café;-3,00;2.1.2027;nee\r\n'],
    ['American', 'Code, Name, unit_price, Due, Active\n007, "Valve, 5"" wide", "1,234.50", 4/23/27, Y\n0E8, Café , (3), 1/2/27 0:00, N'],
    ['a report', 'Parts\nPrinted today\n\n\tcode\tname\tprice\tdue\tactive\t\n\t007\tValve, 5" wide\t1 234.5\t23 Apr 2027\t1\n\t\t\t\n\t0E8\tCafé\t−3\tJanuary 2, 2027\t0\n\n'],
  ])('%s', async (_kind, csv) => {
    const { server, send, parts } = await start();
    const nothing = { created: 0, updated: 0, unchanged: 0, refused: [], ignored: [] };
    expect((await send(csv)).body).toEqual({ ...nothing, created: 2 });
    expect(await parts()).toMatchObject(expected);

    const before = server.core.committer.head;
    expect((await send(csv)).body).toEqual({ ...nothing, unchanged: 2 });
    expect(server.core.committer.head).toEqual(before);
  });
});

test.each([
  ['stock', ['1,200', '1,200,000'], '', [1200, 1200000]],
  ['stock', ['1.200'], '&decimal=comma', [1200]],
  ['price', ['１２．５'], '', ['12.50']],
  ['price', ['1,200', '0,5'], '', ['1.20', '0.50']],
  ['due', ['01/02/2027'], '&dateOrder=mdy', ['2027-01-02']],
  ['due', ['27/02/01'], '&dateOrder=ymd', ['2027-02-01']],
  ['due', ['02/02/2027'], '', ['2027-02-02']],
  ['seenAt', ['4/23/2027 1:05 PM'], '', ['2027-04-23T11:05:00.000Z']],
  ['seenAt', ['2027-04-23 08:00:00+00:00'], '', ['2027-04-23T08:00:00.000Z']],
  ['grade', ['second RATE', 'a', ''], '', ['b', 'A', 'A']],
  ['buyer', ['BOB'], '', ['bob']],
])('%s reads %j%s as %j', async (field, cells, hint, values) => {
  const { send, parts } = await start();
  const csv = [`code;${field}`, ...cells.map((cell, index) => `c${index};${cell}`)].join('\n');
  expect((await send(csv, `key=code${hint}`)).body.refused).toEqual([]);
  expect((await parts()).map((part) => part[field])).toEqual(values);
  expect((await send(csv, `key=code${hint}`)).body.unchanged).toBe(cells.length);
});

// prettier-ignore
test.each([
  [422, /"Due".*"01\/02\/2027" in row 3.*\?dateOrder=dmy or \?dateOrder=mdy/, 'code,Due\na,\nb,01/02/2027'],
  [422, /"13\/01\/2027" in row 2 and "01\/13\/2027" in row 3/, 'code,due\na,13/01/2027\nb,01/13/2027'],
  [422, /"stock".*"1,200" in row 3 could be 1200 or 1.2.*\?decimal=point/, 'code;stock\na;5\nb;1,200'],
  [422, /not text in UTF-8/, Buffer.from('code\nCafé', 'latin1')],
  [422, /not text in UTF-8/, Buffer.from('\ufeffcode\na', 'utf16le')],
  [422, /^Row 4 opens a quote/, 'code,name\na,A\n\nb,"B\nc,C'],
  [422, /no header row/, 'a,b\n1,2'],
  [422, /no header row/, ''],
  [422, /no column for the key, Code/, 'name\nA'],
  [422, /"price" and "Unit price" both/, 'code,price,Unit price\na,1,2'],
  [413, /at most 300 rows/, rowsOf(301)],
  [413, /at most 5000 bytes/, rowsOf(2_000)],
  [413, /^Row 3 holds more than 1000 bytes/, `code\na\n${'b'.repeat(1_500)}`],
])('%i %s comes before anything is written', async (status, message, csv) => {
  const { send, parts } = await start({ importRows: 300, importBytes: 5_000, documentBytes: 1_000 });
  const reply = await send(csv);
  expect(reply).toMatchObject({ status, body: { error: { message: expect.stringMatching(message) } } });
  expect(await parts()).toEqual([]);
});

test('G12: an upload of unknown length is cut off at the limit', async () => {
  const { server, parts } = await start({ importBytes: 1_000 });
  const response = await fetch(`${server.url}/api/import/part`, {
    method: 'POST',
    headers: { authorization: `Bearer ${server.admin.token}` },
    body: new Blob([rowsOf(50_000)]).stream(),
    duplex: 'half',
  });
  expect([response.status, (await response.json()).error.code]).toEqual([413, 'too_large']);
  expect(await parts()).toEqual([]);
});

test('a bad row is refused by its number in the sheet, and the others go in', async () => {
  const { send, parts } = await start();
  const csv = [
    'Stock list',
    'code,name,price,Shelf,number',
    'a,"Two\nlines",1,top,9',
    '',
    'b,B,$5',
    ',C,1',
    'd,Nuts, bolts,1,top,9',
    'e,E,1',
    'Total,,8',
  ];
  const refused = [
    [5, /"\$5" is not a number/],
    [6, /may not be empty/],
    [7, /more cells/],
    [9, /totals/],
  ].map(([row, message]) => ({ row, message: expect.stringMatching(message) }));

  const { body } = await send(csv.join('\n'));
  expect(body).toMatchObject({ created: 2, refused, ignored: ['Shelf', 'number'] });
  expect(await parts()).toMatchObject([{ name: 'Two\nlines', number: 1 }, { code: 'e' }]);
});

test('G5: rows update by key, clear empty cells, and show in history', async () => {
  const { server, send } = await start();
  const part = await server
    .as('ann')
    .create('part', { code: 'a', name: 'Old', stock: 4, price: 1 });

  const { body } = await send('Number,name,stock\nP-1,New,\nP-2,Lost,', 'key=number');
  expect(body).toMatchObject({ updated: 1, refused: [{ row: 3 }] });
  const { fields } = await server.admin.read(part);
  expect(fields).toMatchObject({ name: 'New', stock: null, price: '1.00' });
  expect((await server.admin.history(part)).at(-1)).toMatchObject({ user: 'ann', cause: 'Import' });
});

test('a user is found by a full name, unless two have it', async () => {
  const { server, send, parts } = await start();
  const names = { eva: 'Eva Berg', jan: 'Jan Smit', smit: 'Jan Smit', twin: 'Bob' };
  for (const [username, displayName] of Object.entries(names)) {
    await server.admin.call('POST', '/users', { username, displayName, password: 'plum orchard' });
  }
  await send('code,buyer\na,EVA BERG\nb,Bob');
  expect((await parts()).map(({ buyer }) => buyer)).toEqual(['eva', 'bob']);
  expect(
    await server.as('ann').call('POST', '/import/part', 'code,buyer\nc,Jan Smit'),
  ).toMatchObject({
    refused: [{ row: 2, message: expect.stringContaining('several users are called "Jan Smit"') }],
  });
});

test('G6: rows reach only what their user may see and do', async () => {
  const { server, send } = await start();
  const hidden = await server.admin.create('part', { code: 'h', name: 'Hidden' });
  const pump = await server.as('ann').create('part', { code: 'p', name: 'Pump' });
  const targets = [pump.id, 'p', 'Pump', 'P-2', 'c0', 'Seal', 'Hidden', hidden.id];
  const rows = targets.map((target, index) => `c${index},Seal,${target}`);

  const { body } = await send(['code,name,part of', ...rows, 'h,Mine now,'].join('\n'));
  expect(body.refused).toMatchObject([
    { row: 7, message: expect.stringContaining('more than one part') },
    { row: 8, message: expect.stringContaining('you can see no part') },
    { row: 9, message: expect.stringContaining('you can see no part') },
    { row: 10, message: expect.stringContaining('must be unique') },
  ]);
  const [, first, ...others] = await server.as('ann').list('part');
  const found = [first, ...others].map(({ fields }) => fields.partOf);
  expect(found).toEqual([pump.id, pump.id, pump.id, pump.id, first.id]);
  expect(await server.admin.read(hidden)).toEqual(hidden);

  const bobs = await server.as('bob').call('POST', '/import/part', 'code\nz');
  expect(bobs).toMatchObject({ created: 0, refused: [{ row: 2 }] });
});

test('G2: an import that broke off goes on where it stopped', async () => {
  const { server, send, parts } = await start();
  const csv = rowsOf(450).replace('code', 'name');
  const { committer } = server.core;
  const run = committer.run.bind(committer);
  vi.spyOn(committer, 'run').mockImplementationOnce(run).mockRejectedValueOnce(new Error('Full'));

  expect((await send(csv, '', { 'idempotency-key': 'k' })).status).toBe(500);
  expect(server.errors.splice(0)).toHaveLength(1);
  expect((await parts()).length).toSatisfy((count) => count > 0 && count < 450);
  await server.restart();

  expect((await send('name\nOther', '', { 'idempotency-key': 'k' })).status).toBe(409);
  expect((await send(csv, '', { 'idempotency-key': 'k' })).body.created).toBe(450);
  expect(await parts()).toHaveLength(450);
});

import { expect, onTestFinished, test, vi } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { startTestServer } from '../testing/server';
import { fileFrom, number, shop, workbook } from './testing/sheets';

async function start(limits = {}) {
  const server = await startTestServer({ app: shop, users: { ann: ['staff'] }, limits });
  const { admin } = server;
  const send = async (file, query = '') =>
    (await admin.send('POST', `/import/order?key=code${query}`, file)).body;
  const orders = async () => (await admin.list('order')).map(({ fields }) => fields);
  return { server, admin, send, orders };
}

test('a column of written and true dates has one order, and the date that does not exist is refused', async () => {
  const { send, orders } = await start();
  const dates = ['03-04-2027', '25-04-2027', '31-02-2027', number(46480, 1)];
  const file = workbook([['Code', 'Due'], ...dates.map((due, index) => [`c${index}`, due])]);
  expect(await send(file)).toMatchObject({ created: 3, refused: [{ row: 4 }] });
  expect((await orders()).map(({ due }) => due)).toEqual([
    '2027-04-03',
    '2027-04-25',
    '2027-04-03',
  ]);
  expect(await send(file)).toMatchObject({ created: 0, updated: 0, unchanged: 3 });

  const open = workbook([
    ['Code', 'Due'],
    ['a', dates[0]],
    ['b', dates[3]],
  ]);
  expect((await send(open)).error.message).toMatch('could be 2027-04-03 or 2027-03-04');
});

test.each(['Pacific/Kiritimati', 'Pacific/Pago_Pago'])(
  'no date shifts where the server and the app are in %s',
  async (timezone) => {
    vi.stubEnv('TZ', timezone);
    onTestFinished(() => vi.unstubAllEnvs());
    expect(Math.abs(new Date().getTimezoneOffset())).toBeGreaterThan(600);
    const { admin, send, orders } = await start();
    await admin.publish({ ...shop, timezone });
    const dates = ['25-04-2027', '2027-04-25', number(46502, 1)];
    await send(workbook([['Code', 'Due'], ...dates.map((due, index) => [`c${index}`, due])]));
    expect((await orders()).map(({ due }) => due)).toEqual(Array(3).fill('2027-04-25'));
  },
);

test('cells are read as the sheet shows them, in either date system', async () => {
  const { send, orders } = await start();
  const rows = [
    ['Code', 'Margin', 'Seen at'],
    [number(42, 3), number(0.1 + 0.2), number(45018 + 8.5 / 24, 2)],
    [number('1.23456789012345E+18'), number(100.1 - 100)],
    [number('12345678901234567'), number(1.2)],
    [['t="e"><v>#N/A</v>']],
    [['><f>A1</f>']],
  ];
  const { refused } = await send(workbook(rows, { is1904: true }));
  expect(refused.map(({ message }) => message).join()).toMatch(/#N\/A.*formula with no result/);
  expect(await orders()).toMatchObject([
    { code: '00042', margin: '0.30', seenAt: '2027-04-03T12:30:00.000Z' },
    { code: '1234567890123450000', margin: '0.10' },
    { code: '12345678901234567', margin: '1.20' },
  ]);
});

test('a merged cell counts for each row beside it', async () => {
  const { send, orders } = await start();
  const end = '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>';
  await send(workbook([['Code', 'Margin'], ['a', number(5)], ['b'], ['c']], { end }));
  expect((await orders()).map(({ margin }) => margin)).toEqual(['5.00', '5.00', null]);
});

test('two sheets that fit are a question', async () => {
  const { send, orders } = await start();
  const sheets = ['May', 'June'].map((sheet) => ({ sheet, data: [['Code'], [sheet]] }));
  const file = await writeXlsx([{ sheet: 'Notes', data: [['Hello']] }, ...sheets]).toBuffer();
  expect((await send(file)).error.message).toMatch('?sheet=May or ?sheet=June');
  expect(await send(file, '&sheet=June')).toMatchObject({ created: 1, sheet: 'June' });
  expect(await orders()).toMatchObject([{ code: 'June' }]);
});

test('G12: a workbook is measured unpacked, whatever size it claims', async () => {
  const { send, orders } = await start({ importBytes: 100_000 });
  const bomb = Buffer.from(workbook([['Code'], ['a'.repeat(1_000_000)]]));
  expect((await send(bomb)).error.message).toMatch('once unpacked');
  bomb.writeUInt32LE(1_000, bomb.lastIndexOf('PK\x01\x02') + 24);
  expect((await send(bomb)).error.message).toMatch('damaged');
  expect((await send(bomb.subarray(0, 500))).error.message).toMatch('damaged');
  expect(await orders()).toEqual([]);
});

test('rows with one key are one document, whose lines keep what the sheet does not have', async () => {
  const { admin, send, orders } = await start();
  const file = 'code,margin,items.part,Items: Price\na,1,nut,1\n,,bolt,2\nb,,,\na,1.0,pin,3';
  expect(await send(file)).toMatchObject({ created: 2, refused: [] });
  expect(await send(file)).toMatchObject({ unchanged: 2 });

  const [order] = await admin.list('order');
  const items = order.fields.items.map((line) => ({ ...line, note: line.part }));
  await admin.edit(order, { items });
  await send('code,items.part,items.price\na,bolt,2\na,pin,3');
  expect((await orders())[0].items).toEqual(items.slice(1));

  const faulty = 'code,margin,items.price\na,1,1\na,2,1\nb,,1\nb,,much';
  expect((await send(faulty)).refused).toMatchObject([{ row: 3 }, { row: 5 }]);
});

test('a preview writes nothing, a cancelled import says what it wrote, and refused rows come back', async () => {
  const { server, admin, orders } = await start();
  const rows = Array.from({ length: 5_000 }, (_, index) => `c${index},1`);
  const { id } = await admin.call('POST', '/imports', ['Ref,Margin', 'x,much', ...rows].join('\n'));
  const path = `/imports/${id}`;
  const options = { type: 'order', columns: ['code', 'margin'] };
  let pass = await admin.call('PUT', path, { ...options, preview: true });
  while (pass.state === 'running') pass = await admin.call('GET', path);
  expect(pass).toMatchObject({ outline: { key: 'code' }, tally: { created: 5_000 } });
  expect(await orders()).toEqual([]);
  expect(String(await fileFrom(admin, `${path}/refused`))).toMatch(/refused\r\nx,much,.*number/);
  expect((await server.as('ann').send('GET', path)).status).toBe(404);

  await admin.call('PUT', path, { ...options, preview: false });
  const { state, tally } = await admin.call('POST', `${path}/cancel`);
  expect(state).toBe('cancelled');
  expect(await orders()).toHaveLength(tally.created);
});

test('users are added and updated by username, by admins only', async () => {
  const { server, admin } = await start();
  const file = `Username,Name,Email,Groups,Password
    eva,Eva Berg,eva@example.com,Staff,plum orchard gate\nANN,Ann Lee,,,\nzoe,,,cooks,\nEva,,,,`;
  expect((await server.as('ann').send('POST', '/users/import', file)).status).toBe(403);
  const refused = [{ row: 4 }, { row: 5 }];
  expect(await admin.call('POST', '/users/import', file)).toMatchObject({
    created: 1,
    updated: 1,
    refused,
  });
  expect(await admin.call('POST', '/users/import', file)).toMatchObject({ unchanged: 2 });
  const credentials = { username: 'eva', password: 'plum orchard gate' };
  const { user } = await server.anonymous.call('POST', '/login', credentials);
  expect(user).toMatchObject({ displayName: 'Eva Berg', groups: ['staff'] });
}, 30_000);

import { describe, expect, test } from 'vitest';
import { parseApp } from '#shared/publish/check-app';
import { deviceEdition } from '#shared/publish/device-edition';
import { KINDS } from '../connections/testing/databases';
import { useOtherSystem } from '../connections/testing/other-system';

const sql = (statement, as) => ({ rule: 'sql', connection: 'erp', statement, as });

function appWith(...rules) {
  const order = {
    name: 'order',
    fields: [
      { name: 'title', type: 'text' },
      { name: 'price', type: 'decimal', scale: 2 },
      { name: 'at', type: 'datetime' },
    ],
    statuses: [{ name: 'open' }],
    actions: [{ name: 'book', from: { open: [] }, rules }],
  };
  return {
    types: [order],
    processes: [
      {
        name: 'post',
        rules: rules.filter(
          ({ rule, statement = '' }) => rule !== 'setField' && !statement.includes('F['),
        ),
      },
    ],
  };
}

const READ_PRICE = [
  sql('SELECT price FROM items WHERE name = {{F["title"]}}', 'found'),
  { rule: 'setField', field: 'price', value: 'VALUE(V["found"]["first"]["price"]) * 2' },
];

describe.each(KINDS)('%s', (kind) => {
  const setUp = useOtherSystem(kind);

  async function openErp(...rules) {
    const erp = await setUp({ app: appWith(...rules) });
    await erp.run('CREATE TABLE items (name VARCHAR(99), price DECIMAL(9, 2))');
    return erp;
  }

  test('a rule writes back and reads, and what a user typed stays a value', async () => {
    const { server, run } = await openErp(
      sql('INSERT INTO items VALUES ({{F["title"]}}, {{1.25}})'),
      ...READ_PRICE,
    );
    const title = `x', 0); DELETE FROM items; -- \\`;
    const booked = await server.admin.act(await server.admin.create('order', { title }), 'book');
    expect(booked.fields.price).toBe('2.50');
    expect(await run('SELECT name FROM items')).toEqual([{ name: title }]);
  });

  test('a time can be written, and a list stands for its items after IN', async () => {
    const { server, run } = await openErp(
      sql('INSERT INTO visits VALUES ({{F["at"]}})'),
      sql('UPDATE items SET price = 2 WHERE name IN ({{["a", F["title"]]}}) OR name IN ({{[]}})'),
    );
    await run(`CREATE TABLE visits (at ${kind === 'mysql' ? 'DATETIME' : 'TIMESTAMP'})`);
    await run(`INSERT INTO items VALUES ('a', 1), ('b', 1), ('c', 1)`);
    const fields = { title: 'c', at: '2027-04-03T10:00:00+02:00' };
    await server.admin.act(await server.admin.create('order', fields), 'book');
    const changed = await run('SELECT name FROM items WHERE price = 2 ORDER BY name');
    expect(changed).toEqual([{ name: 'a' }, { name: 'c' }]);
    const [{ at }] = await run('SELECT CAST(at AS CHAR(19)) AS at FROM visits');
    expect(at).toMatch(/^2027-04-03.08:00:00/);
  });

  test('NOT IN refuses an empty list', async () => {
    const { server } = await openErp(sql('DELETE FROM items WHERE name NOT IN ({{[]}})'));
    const booking = server.admin.act(await server.admin.create('order'), 'book');
    await expect(booking).rejects.toThrow('NOT IN needs a list');
  });

  test('G2: a retry does not repeat the write that succeeded', async () => {
    const { server, run } = await openErp(
      sql(`INSERT INTO items VALUES ('a', 1)`),
      sql('SELECT * FROM later'),
    );
    const { id } = await server.admin.call('POST', '/processes/post/runs');
    await server.settle();
    expect((await server.admin.call('GET', `/runs/${id}`)).error.message).toMatch(
      /"erp" failed.*later/,
    );
    await run('CREATE TABLE later (a INT)');
    await server.admin.call('POST', `/runs/${id}/retry`);
    await server.settle();
    expect((await server.admin.call('GET', `/runs/${id}`)).state).toBe('completed');
    expect(await run('SELECT name FROM items')).toHaveLength(1);
  });

  test('test mode touches no database, and answers from a mock', async () => {
    const { server, run } = await openErp(sql(`INSERT INTO items VALUES ('a', 1)`), ...READ_PRICE);
    const result = await server.admin.call('POST', '/test', {
      ...{ kind: 'action', type: 'order', name: 'book', document: { fields: { title: 'Pump' } } },
      mockAnswers: [{ url: 'SELECT price', body: { price: '4' } }],
    });
    expect(result.writes[0].changes).toMatchObject([{ field: 'price', new: '8.00' }]);
    expect(result.calls[1].request).toMatchObject({ values: ['Pump'] });
    expect(await run('SELECT * FROM items')).toEqual([]);
  });

  test.runIf(kind === 'postgres')(
    'G6: a secret that the database echoes stays hidden',
    async () => {
      const { server } = await openErp(sql('SELECT {{SECRET["erp"]}}::int'));
      const { id } = await server.admin.call('POST', '/processes/post/runs');
      await server.settle();
      const shown = JSON.stringify(await server.admin.call('GET', `/runs/${id}`));
      expect(shown).toMatch('invalid input syntax');
      expect(shown).not.toMatch('127.0.0.1');
    },
  );
});

const connections = [{ name: 'erp', kind: 'sqlite', secret: 'erp' }];
const fileWith = (...rules) => ({ format: 1, connections, ...appWith(...rules) });

test('G6: a device gets neither the statement nor the connection', () => {
  const edition = deviceEdition(parseApp(fileWith(sql('SELECT margin FROM deals'))));
  expect(JSON.stringify(edition)).not.toMatch(/margin|erp/);
});

test('publishing refuses quotes around a bound value, and an unknown connection', () => {
  expect(() => parseApp(fileWith(sql(`SELECT 'a' LIKE '%{{1}}%'`)))).toThrow(
    'Leave out the quotes',
  );
  expect(() => parseApp(fileWith(sql(`SELECT 'it''s', {{1}} -- don't\n, {{2}}`)))).not.toThrow();
  expect(() => parseApp(fileWith({ ...sql('SELECT 1'), connection: 'x' }))).toThrow(
    'no connection',
  );
});

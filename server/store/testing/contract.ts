import { randomBytes } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ALL, equals } from '#shared/filters/filter';
import { changedDocuments, seqBeforeNewest } from '../changes';
import { findDocument, findRecord, writeRecord } from '../documents';
import { lockHead, readHead, writeHead } from '../head';
import { migrate } from '../migrate';
import { indexField } from '../indexes';
import { anyChangedSince, countByStatus, queryPage } from '../queries';
import { addReceipt, findReceipt } from '../receipts';

const AT = '2027-01-01T00:00:00.000Z';
const rank = { field: 'rank', kind: 'integer' };

/** Writes a job as the next change, and returns its record. */
function put(database, id, fields, { audience = [], deleted = false } = {}) {
  return database.transaction(async (sql) => {
    const head = await lockHead(sql);
    const times = { createdAt: AT, updatedAt: AT, statusAt: AT };
    const document = {
      id,
      type: 'job',
      status: 'open',
      version: 1,
      createdBy: 'ann',
      ...times,
      fields,
    };
    const record = { document, deleted, seq: head.seq + 1, audience, state: Buffer.from([0, 255]) };
    await writeRecord(sql, await findRecord(sql, id), record, JSON.stringify(fields));
    await writeHead(sql, { ...head, seq: record.seq });
    return record;
  });
}

/** What the server relies on in a database. `create` returns a way to open one new, empty store. */
export function storeContract(name, create) {
  async function start() {
    const connect = await create();
    const open = async () => {
      const database = await connect();
      onTestFinished(() => database.close());
      await migrate(database);
      return database;
    };
    return { database: await open(), open };
  }

  describe(`the store on ${name}`, () => {
    test('G3: what is committed is there, unchanged, for whoever opens it next', async () => {
      const { database, open } = await start();
      const record = await put(database, 'a', {
        text: "it's ? 😀",
        price: '0.10',
        lines: [{ _id: 'l' }],
      });
      expect(await findRecord((await open()).reader, 'a')).toEqual(record);
    });

    test('G3: a transaction is unseen while open, and leaves nothing if it throws', async () => {
      const { database } = await start();
      const attempt = database.transaction(async (sql) => {
        await writeHead(sql, { seq: 5, config: 0 });
        expect((await readHead(sql)).seq).toBe(5);
        expect((await readHead(database.reader)).seq).toBe(0);
        throw new Error('Changed my mind');
      });
      await expect(attempt).rejects.toThrow('Changed my mind');
      expect((await readHead(database.reader)).seq).toBe(0);
    });

    test('G3: statements that were sent with one that fails leave nothing behind', async () => {
      const { database } = await start();
      const add = (sql, name) => sql.run('INSERT INTO sequences VALUES (?, 1)', name);
      const attempt = database.transaction((sql) =>
        Promise.all([...'aab'].map((it) => add(sql, it))),
      );
      await expect(attempt).rejects.toThrow();
      expect(await database.reader.all('SELECT * FROM sequences')).toEqual([]);
    });

    test('G4: the lock on the head makes writers take turns', async () => {
      const { database } = await start();
      const records = await Promise.all([...'abcde'].map((id) => put(database, id, {})));
      expect(records.map(({ seq }) => seq).sort()).toEqual([1, 2, 3, 4, 5]);
    });

    test('a snapshot does not see a commit made while it is open', async () => {
      const { database } = await start();
      await database.snapshot(async (sql) => {
        await readHead(sql);
        await put(database, 'a', {});
        expect(await findDocument(sql, 'a')).toBeUndefined();
      });
      expect(await findDocument(database.reader, 'a')).toBeDefined();
    });

    test('G2: a receipt cannot be written twice', async () => {
      const { database } = await start();
      const receipt = {
        id: 'c',
        username: 'ann',
        device: null,
        seq: 1,
        fingerprint: null,
        answer: [1],
      };
      await database.transaction((sql) => addReceipt(sql, receipt));
      const again = database.transaction((sql) => addReceipt(sql, { ...receipt, answer: [2] }));
      await expect(again).rejects.toThrow();
      expect(await findReceipt(database.reader, 'c')).toEqual(receipt);
    });

    test.each([
      [false, 'dacfbe'],
      [true, 'facdbe'],
    ])(
      'pages meet each document once, empty values last (descending: %s)',
      async (descending, ids) => {
        const { database } = await start();
        await database.transaction((sql) => indexField(sql, rank));
        const ranks = { a: 2, b: null, c: 2, d: 1, e: null, f: 10 };
        for (const [id, value] of Object.entries(ranks)) await put(database, id, { rank: value });
        const query = { type: 'job', filter: ALL, sorts: [{ by: rank, descending }], limit: 1 };

        let seen = '';
        let page = await queryPage(database.reader, query);
        for (; page.end; page = await queryPage(database.reader, query, page.end)) {
          seen += page.documents[0].id;
        }
        expect(seen).toBe(ids);
      },
    );

    test('an index takes any value that another type keeps under its name', async () => {
      const { database } = await start();
      const kinds = ['text', 'integer', 'decimal', 'boolean'];
      for (const kind of kinds) {
        await database.transaction((sql) => indexField(sql, { field: 'code', kind }));
      }
      const long = randomBytes(50_000).toString('hex');
      const values = [
        long,
        `${long}.`,
        long.slice(0, 400),
        '9'.repeat(5000),
        1.5,
        true,
        [{ _id: 'l' }],
        null,
      ];
      for (const [index, code] of values.entries()) await put(database, `d${index}`, { code });
      for (const sought of values.slice(0, 3)) {
        const filter = equals({ field: 'code', kind: 'text' }, sought);
        expect(await countByStatus(database.reader, 'job', filter)).toEqual(new Map([['open', 1]]));
      }
    });

    test('a text that the database cannot hold is simply not found', async () => {
      const { database } = await start();
      expect(await findRecord(database.reader, 'a\0b')).toBeUndefined();
    });

    test('a deleted document leaves queries, but still counts as a change', async () => {
      const { database } = await start();
      await put(database, 'a', { rank: 1 });
      await put(database, 'b', { rank: 2 });
      await put(database, 'a', {}, { deleted: true });
      const { reader } = database;
      expect(await countByStatus(reader, 'job', ALL)).toEqual(new Map([['open', 1]]));
      expect(await anyChangedSince(reader, 'job', ALL, 2)).toBe(true);
      expect(await anyChangedSince(reader, 'job', equals(rank, 2), 2)).toBe(false);
      expect(await seqBeforeNewest(reader, { type: 'job', filter: ALL }, 1)).toBe(0);
    });

    test('G7: a principal hears once of losing a document, and not of its later changes', async () => {
      const { database } = await start();
      const heard = (principal, after) => {
        const query = {
          type: 'job',
          principals: [principal],
          after,
          from: 0,
          filter: ALL,
          limit: 9,
        };
        return changedDocuments(database.reader, query);
      };
      await put(database, 'a', {}, { audience: ['user:ann'] });
      await put(database, 'a', {}, { audience: ['user:bob'] });
      await put(database, 'a', {}, { audience: ['user:bob'] });
      expect(await heard('user:ann', 1)).toMatchObject([{ id: 'a', seq: 2 }]);
      expect(await heard('user:ann', 2)).toEqual([]);
      expect(await heard('user:bob', 0)).toMatchObject([{ id: 'a', seq: 3 }]);
    });

    test('G7: an offline limit counts what all of a reader’s principals see', async () => {
      const { database } = await start();
      await put(database, 'a', {}, { audience: ['user:ann'] });
      await put(database, 'b', {}, { audience: ['group:staff'] });
      await put(database, 'c', {}, { audience: ['user:ann', 'group:staff'] });
      const held = { type: 'job', principals: ['user:ann', 'group:staff'], filter: ALL };
      expect(await seqBeforeNewest(database.reader, held, 2)).toBe(1);
      expect(await seqBeforeNewest(database.reader, held, 3)).toBe(0);
      expect(await seqBeforeNewest(database.reader, held, 4)).toBe(0);
    });

    test('a database from a newer version is refused', async () => {
      const { database, open } = await start();
      await database.transaction((sql) => sql.run('UPDATE head SET migration = 999'));
      await expect(open()).rejects.toThrow(/newer version/);
    });
  });
}

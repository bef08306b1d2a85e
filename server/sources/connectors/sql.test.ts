import { describe, expect, onTestFinished, test } from 'vitest';
import { KINDS, sessionAt, startDatabase } from '../../connections/testing/databases';
import { startTestServer } from '../../testing/server';
import { appWith, countsOf, deskAt } from '../testing/feed';

describe.each(KINDS)('%s', (kind) => {
  test('the rows of a query are crawled, and a query that fails deletes nothing', async () => {
    const host = await startDatabase(kind);
    onTestFinished(() => host.close());
    const address = await host.createDatabase();
    const erp = await sessionAt(kind, address);
    onTestFinished(() => erp.close());
    await erp.run('CREATE TABLE parts (code BIGINT, name VARCHAR(20))');
    await erp.run("INSERT INTO parts VALUES (1, 'Bolt'), (2, 'Nut'), (9007199254740993, 'Pin')");

    const connector = { kind: 'sql', connection: 'erp', query: 'SELECT * FROM parts', key: 'code' };
    const connections = [{ name: 'erp', kind, secret: 'erp' }];
    const server = await startTestServer({ app: appWith(connector, { connections }) });
    await server.admin.call('PUT', '/secrets/erp', { value: address });
    const { crawl, codes } = deskAt(server);
    await crawl();
    await erp.run("UPDATE parts SET name = 'Screw' WHERE code = 1");
    await erp.run('DELETE FROM parts WHERE code = 2');
    expect(countsOf(await crawl())).toEqual({ updated: 1, unchanged: 1, deleted: 1 });

    await erp.run('DROP TABLE parts');
    expect((await crawl()).error.message).toMatch(/A statement on "erp" failed.*parts/);
    expect(await codes()).toEqual(['1', '9007199254740993']);
  }, 120_000);
});

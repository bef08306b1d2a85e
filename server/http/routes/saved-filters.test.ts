import { expect, test } from 'vitest';
import { startTestServer } from '../../testing/server';

const named = (name) => ({
  type: 'order',
  name,
  query: 'bolts',
  onlyMine: false,
  filters: { amount: { from: 10, to: null } },
  order: { by: 'amount', descending: true },
});

test('G6: saved filters are their user’s alone, and can be renamed and deleted', async () => {
  const server = await startTestServer({ users: { olga: [] } });
  const olga = server.as('olga');
  await olga.call('PUT', '/saved-filters/a', named('Large'));
  await olga.call('PUT', '/saved-filters/a', named('Larger'));
  expect(await server.admin.call('GET', '/saved-filters')).toEqual({ filters: [] });
  await server.admin.call('PUT', '/saved-filters/a', named('Mine'));
  await server.admin.call('DELETE', '/saved-filters/a');

  const filters = [{ id: 'a', ...named('Larger') }];
  expect(await olga.call('GET', '/saved-filters')).toEqual({ filters });
  expect(await olga.call('DELETE', '/saved-filters/a')).toEqual({ filters: [] });
});

test('G12: a blank name, a taken name and one filter too many are refused', async () => {
  const { admin } = await startTestServer();
  const put = (id, name) => admin.send('PUT', `/saved-filters/${id}`, named(name));
  await Promise.all(Array.from({ length: 100 }, (_, index) => put(index, `Filter ${index}`)));

  expect((await put(0, ' ')).body.error.message).toMatch(/name/);
  expect((await put(0, 'Filter 1')).body.error.message).toMatch(/already have/);
  expect((await put(100, 'More')).body.error.message).toMatch(/keep 100 filters/);
  expect((await put(0, 'Renamed')).status).toBe(200);
});

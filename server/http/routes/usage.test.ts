import { expect, test } from 'vitest';
import { startTestServer } from '../../testing/server';

const fields = [
  { name: 'title', type: 'text' },
  { name: 'amount', type: 'decimal' },
  { name: 'items', type: 'lines', fields: [{ name: 'note', type: 'text' }] },
];

test('admins, and only they, learn how many documents are in each status and have a value', async () => {
  const app = { format: 1, types: [{ name: 'order', fields }] };
  const server = await startTestServer({ app, users: { ann: [] } });
  for (const values of [{ title: 'A', amount: 0 }, { title: 'B', items: [{ note: 'x' }] }, {}]) {
    await server.admin.call('POST', '/documents/order', { fields: values });
  }
  const path = '/app/usage/order?fields=title,amount,items,unknown';
  expect(await server.admin.call('GET', path)).toEqual({
    statuses: { active: 3 },
    filled: { title: 2, amount: 1, items: 1 },
  });
  expect((await server.as('ann').send('GET', path)).status).toBe(403);
});

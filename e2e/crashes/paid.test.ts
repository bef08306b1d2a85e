import { beforeAll, expect, test } from 'vitest';
import { Client, pathOf } from '../../server/testing/client';
import { bundleVictim, openScene } from './testing/crash';

function appFor(bank) {
  const rules = [{ rule: 'restCall', url: `${bank}/pay` }];
  const order = {
    name: 'order',
    fields: [{ name: 'title', type: 'text' }],
    statuses: [{ name: 'draft' }, { name: 'approved' }],
    actions: [{ name: 'approve', from: { draft: [] }, to: 'approved', rules }],
  };
  return { format: 1, types: [order] };
}

beforeAll(bundleVictim);

// The first commit is the claim, and the second the journal entry.
test.each([
  ['after its call', { after: 2 }, 1, 'already been made'],
  ['in its call', { during: '/pay' }, 0, 'was cut off'],
])('G10: a command killed %s, and refused when resent, says that it called', async (...row) => {
  const [, kill, journalled, warning] = row;
  const { server, bank, crash, rows } = await openScene(appFor);
  const order = await server.admin.create('order');
  const path = `${pathOf(order)}/actions/approve`;
  const approve = (client, key) =>
    client.send('POST', path, { seenVersion: 1 }, { 'idempotency-key': key });
  await server.stop();
  await crash(kill, (url) =>
    approve(new Client(url, server.admin.token), 'paid').catch(() => undefined),
  );
  expect(rows('SELECT 1 FROM journal')).toHaveLength(journalled);

  await server.start();
  await server.admin.edit(order, { title: 'Changed meanwhile' });
  expect((await approve(server.admin, 'paid')).body.error).toMatchObject({
    code: 'failed',
    message: expect.stringContaining(warning),
  });
  expect((await approve(server.admin, 'unpaid')).body.error.code).toBe('stale');
  expect(bank.heard).toHaveLength(1);
});

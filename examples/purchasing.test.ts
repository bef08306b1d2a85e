import { expect, test } from 'vitest';
import { startMailServer } from '../server/effects/testing/mail-server';
import { pathOf } from '../server/testing/client';
import { startTestServer } from '../server/testing/server';

test('G4: of two purchases that overdraw a budget, one is approved, confirmed and paid', async () => {
  const mail = await startMailServer();
  const users = { ann: { groups: ['staff'], email: 'ann@example.test' }, mia: ['approvers'] };
  const server = await startTestServer({ users, reach: { smtpUrl: mail.smtpUrl } });
  await server.admin.call('POST', '/samples/purchasing');
  const [ann, mia] = [server.as('ann'), server.as('mia')];
  const budget = await mia.create('budget', { name: 'Plant', amount: 1000 });
  async function submitted(title, price) {
    const items = [{ description: title, quantity: 2, price }];
    return ann.act(await ann.create('purchase', { title, budget: budget.id, items }), 'submit');
  }

  const purchases = [await submitted('Pumps', 300), await submitted('Valves', 300)];
  const approve = (purchase) => mia.send('POST', `${pathOf(purchase)}/actions/approve`);
  const replies = await Promise.all(purchases.map(approve));
  expect(replies.flatMap(({ body }) => body.error ?? [])).toEqual([
    { code: 'vetoed', message: 'The budget Plant has only €400.00 left.' },
  ]);
  await server.settle();
  const [approved] = await ann.list('purchase', { filter: 'status = "approved"' });
  const { number } = approved.fields;
  expect(mail.received).toMatchObject([
    { envelope: ['ann@example.test'], subject: `Purchase PO-${number} is approved` },
  ]);

  await server.admin.call('POST', '/events', {
    type: 'payment',
    info: { number, reference: 'T7' },
  });
  await server.settle();
  expect(await ann.list('purchase', { filter: 'status = "paid"' })).toMatchObject([
    { id: approved.id, fields: { approvedBy: 'mia', payment: 'T7' } },
  ]);
  const ids = [(await submitted('Hoses', 201)).id, (await submitted('Seals', 200)).id];
  expect(await mia.call('POST', '/bulk/purchase/approveAll', { ids })).toMatchObject({
    done: 1,
    refused: [{ id: ids[0], code: 'vetoed' }],
  });
});

import { STAFF, test as base } from './fixtures';
import { PASSWORD } from './server';

const order = {
  name: 'order',
  pluralLabel: 'Orders',
  create: ['office'],
  fields: [
    { name: 'title', type: 'text' },
    { name: 'amount', type: 'integer' },
    { name: 'delivery', type: 'datetime' },
  ],
  statuses: [{ name: 'open' }, { name: 'approved', color: 'green' }],
  accessGroups: [{ name: 'office', members: ['group:office'], grants: [{ edit: '*' }] }],
  actions: [
    {
      name: 'approve',
      from: { open: ['office'] },
      to: 'approved',
      condition: 'F["amount"] < 1000',
      conditionMessage: 'It is over the limit.',
      rules: [
        { rule: 'confirmDialog', when: 'F["amount"] > 100', message: 'Is the budget there?' },
        { rule: 'sendEmail', to: 'sales@example.com', subject: 'Approved', body: 'Please ship.' },
      ],
    },
    {
      name: 'showInbox',
      from: { open: ['office'] },
      rules: [{ rule: 'goToUrl', url: '/inbox' }],
    },
    {
      name: 'approveAll',
      kind: 'bulk',
      from: { open: ['office'] },
      rules: [{ rule: 'runAction', action: 'approve' }],
    },
  ],
};

const chase = {
  name: 'chase',
  label: 'Chase open orders',
  parameters: ['buyer', 'minimum'],
  schedule: { yearly: '02-29', at: '07:30' },
  rules: [
    {
      rule: 'query',
      label: 'Find open orders',
      type: 'order',
      filter: 'status = "open"',
      as: 'orders',
    },
    {
      rule: 'setVariable',
      label: 'Add them up',
      name: 'total',
      value: 'SUM(V["orders"][*].F["amount"])',
    },
    {
      rule: 'if',
      label: 'Worth chasing?',
      condition: 'V["total"] >= V["minimum"]',
      then: [
        { rule: 'terminate', label: 'Stop if too large', when: 'V["total"] > 100000' },
        {
          rule: 'setVariable',
          label: 'Read the supplier key',
          name: 'key',
          value: 'SECRET["supplier"]',
        },
        { rule: 'sendMessage', to: '{{V["buyer"]}}', message: 'Orders are waiting.' },
      ],
    },
  ],
};

const AMOUNTS = { Bolts: 50, Cable: 200, Drill: 300, Engine: 5000, Fuses: 20 };

export function ordersApp(offline = {}) {
  const types = [{ ...order, offline }];
  return {
    format: 1,
    label: 'Orders',
    userGroups: ['office', 'inspectors', 'reviewers'],
    types,
    processes: [chase],
  };
}

export const test = base.extend<{ orders: Record<keyof typeof AMOUNTS, string> }>({
  /** Publishes the orders app, and gives the path of each of its five open orders. */
  orders: async ({ server }, use) => {
    await server.setUp(null);
    await server.api('PUT', '/app', ordersApp());
    await Promise.all(
      STAFF.map((it) => server.api('POST', '/users', { ...it, password: PASSWORD })),
    );
    const paths = Object.entries(AMOUNTS).map(async ([title, amount]) => {
      const { id } = await server.api('POST', '/documents/order', { fields: { title, amount } });
      return [title, `/documents/order/${id}`];
    });
    await use(Object.fromEntries(await Promise.all(paths)));
  },
});

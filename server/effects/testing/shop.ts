import { selectRuns } from '../../store/runs';
import { pathOf } from '../../testing/client';
import { startTestServer, type TestOptions } from '../../testing/server';

interface ShopOptions extends TestOptions {
  /** The peers that rules may call. */
  readonly peers?: readonly { host: string }[];
  /** These replace keys of the action, the type and the app file. */
  readonly action?: object;
  readonly type?: object;
  readonly file?: object;
}

export function shopApp(rules: unknown[], { action, type, file }: ShopOptions = {}) {
  const order = {
    name: 'order',
    create: ['staff'],
    fields: [
      { name: 'title', type: 'text' },
      { name: 'note', type: 'longText' },
      { name: 'amount', type: 'decimal', scale: 2 },
      { name: 'parent', type: 'reference', to: 'order' },
    ],
    statuses: [{ name: 'draft' }, { name: 'approved' }],
    accessGroups: [
      { name: 'owner', members: ['creator'], grants: [{ edit: '*', delete: true }] },
      { name: 'manager', members: ['group:managers'], grants: [{ edit: '*' }] },
      { name: 'auditor', members: ['user:bob'], grants: [{ statuses: ['draft'], view: '*' }] },
    ],
    actions: [
      { name: 'approve', from: { draft: ['owner', 'manager'] }, to: 'approved', rules, ...action },
    ],
    ...type,
  };
  return { format: 1, userGroups: ['staff', 'managers'], types: [order], ...file };
}

/** A server with one order of Ann's, whose action `approve` has these rules. */
export async function openShop(rules: unknown[], options: ShopOptions = {}) {
  const allowHosts = options.peers?.map(({ host }) => host);
  const server = await startTestServer({
    app: shopApp(rules, options),
    users: {
      ann: { groups: ['staff'], displayName: 'Ann Öst', email: 'ann@example.test' },
      bob: ['staff'],
      mia: { groups: ['managers'], email: 'mia@example.test' },
    },
    ...options,
    reach: { allowHosts, backOffMilliseconds: 1, ...options.reach },
  });
  const order = await server.as('ann').create('order', { title: 'Pumps', amount: '10.50' });

  return {
    server,
    order,
    approve: (username = 'ann', body = {}, headers = {}) =>
      server.as(username).send('POST', `${pathOf(order)}/actions/approve`, body, headers),
    /** Once the queue is idle, oldest first. */
    async runs() {
      await server.queue.idle();
      return selectRuns(server.core.database.reader, 'ORDER BY seq');
    },
  };
}

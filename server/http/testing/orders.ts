import { randomUUID } from 'node:crypto';
import { planDeviceCommand } from '../../commit/commands';
import { startTestServer, type TestOptions, type TestServer } from '../../testing/server';

/** Staff own their orders but may not see the margin. Managers approve. */
export function ordersApp() {
  return {
    format: 1,
    timezone: 'Europe/Amsterdam',
    userGroups: ['staff', 'managers'],
    types: [
      {
        name: 'order',
        label: 'Order',
        create: ['staff'],
        fields: [
          { name: 'title', label: 'Title', type: 'text', required: true },
          { name: 'assignee', type: 'user' },
          { name: 'margin', type: 'decimal', scale: 2 },
          { name: 'approvedAt', type: 'datetime' },
          { name: 'paid', type: 'boolean' },
          { name: 'items', type: 'lines', fields: [{ name: 'price', type: 'decimal', scale: 2 }] },
          { name: 'total', type: 'decimal', scale: 2, computed: 'SUM(L["items"][*].F["price"])' },
        ],
        statuses: [
          { name: 'draft', label: 'Draft' },
          { name: 'submitted' },
          { name: 'approved' },
          { name: 'failed' },
        ],
        accessGroups: [
          {
            name: 'owner',
            members: ['creator', 'field:assignee'],
            grants: [
              { view: '*', except: ['margin'] },
              { statuses: ['draft'], edit: ['title', 'assignee', 'items'], delete: true },
            ],
          },
          {
            name: 'approver',
            members: ['group:managers'],
            grants: [{ view: '*', edit: ['margin', 'assignee'] }],
          },
        ],
        actions: [
          {
            name: 'submit',
            kind: 'user',
            from: { draft: ['owner'] },
            to: 'submitted',
            rules: [{ rule: 'saveDocument' }],
          },
          {
            name: 'approve',
            kind: 'user',
            from: { submitted: ['approver'] },
            to: 'approved',
            errorStatus: 'failed',
            condition: 'DOC["createdBy"] <> USER["name"]',
            rules: [{ rule: 'setField', field: 'approvedAt', value: 'NOW()' }],
          },
          { name: 'reopen', kind: 'user', from: { failed: ['owner'] }, to: 'draft' },
        ],
        triggers: [
          {
            name: 'cap',
            on: ['create', 'update'],
            vetoable: true,
            rules: [
              {
                rule: 'veto',
                when: 'NEW.F["total"] > 10000',
                message: 'Too much: {{NEW.F["total"]}}',
              },
            ],
          },
        ],
      },
    ],
    processes: [],
    pipelines: [],
    sources: [],
    connections: [],
    sqlTriggers: [],
  };
}

export const USERS = {
  ann: ['staff'],
  bob: ['staff'],
  max: ['managers'],
  mia: ['managers', 'staff'],
};

/** `change` edits the order type before it is published. */
export function startOrders(change?: (order) => void, options?: TestOptions): Promise<TestServer> {
  const app = ordersApp();
  change?.(app.types[0]);
  return startTestServer({ app, users: USERS, ...options });
}

/** Runs a command as sync would, so that what goes wrong with it lands in the inbox. */
export async function fromDevice({ core }: TestServer, username: string, command): Promise<string> {
  const id = randomUUID();
  const submission = { username, device: 'tablet-7', command: { id, type: 'order', ...command } };
  await core.committer.run(planDeviceCommand(core, submission));
  return id;
}

export function times<T>(count: number, work: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => work(index)));
}

import assert from 'node:assert/strict';
import type { Command } from '#shared/model/command';
import { Client } from '../../server/testing/client';
import { importOrders } from './bulk-work';
import { addUsers, enrol, type Device } from './devices';
import { appOf, countStored, startDocket, stored, type Docket } from './docket';
import { sendLoad } from './load';
import { csvOf, itemLines, ITEMS_FIELD, manyOrders, ORDER_TYPE } from './orders';

/** What the small office has. The large one has ten times as much of each. */
const SMALL = { orders: 1_000, versions: 200, entries: 50, lines: 100, scripted: 50 };

const COUNT_ALL = `
  const orders = await docket.query('order', { limit: docket.document.fields.count });
  for (const { id, fields } of orders) {
    await docket.updateDocument(id, { parcels: fields.parcels + 1 });
  }
  docket.setField('done', docket.document.fields.done + orders.length);`;

const ROUND_TYPE = {
  name: 'round',
  create: ['staff'],
  fields: [{ name: 'count', type: 'integer' }, { name: 'done', type: 'integer' }, ITEMS_FIELD],
  statuses: [{ name: 'open' }],
  accessGroups: [{ name: 'staff', members: ['group:staff'], grants: [{ edit: '*' }] }],
  actions: [
    { name: 'run', from: { open: ['staff'] }, rules: [{ rule: 'executeScript', code: COUNT_ALL }] },
  ],
};

/** A server that has been in use: with orders, a long history, a full inbox and a long report. */
export interface Office extends Docket {
  readonly sizes: typeof SMALL;
  readonly user: Client;
  /** The ids of the order with the long history, and of the round with the lines and the script. */
  readonly busyOrder: string;
  readonly round: string;
  /** Of a user in no group, whose commands are what fills the inbox. */
  readonly outsider: Device;
}

/** The app, with changes to its type of orders. */
export function officeApp(changes: object = {}): object {
  return appOf([{ ...ORDER_TYPE, due: 'due', ...changes }, ROUND_TYPE]);
}

async function fillInbox(docket: Docket, ids: string[]): Promise<Device> {
  await addUsers(docket, ['otto']);
  const device = await enrol(docket, 'otto');
  const edit = { kind: 'edit', type: 'order', fields: { city: 'Leeds' } } as const;
  const edits = ids.map((document, index): Command => ({ ...edit, id: `edit-${index}`, document }));
  await device.connect();
  for (const command of edits) await device.ask(command);
  device.disconnect();
  assert.equal(await countStored(docket, 'inbox'), ids.length);
  return device;
}

async function openOffice(times: number): Promise<Office> {
  const sizes = { ...SMALL };
  for (const name of Object.keys(sizes) as (keyof typeof sizes)[]) sizes[name] *= times;
  const docket = await startDocket([]);
  await docket.admin.publish(officeApp());
  await importOrders(docket, sizes.orders, csvOf(manyOrders(sizes.orders)));
  // The newest, which the script leaves alone.
  const [busyOrder = '', ...ids] = await stored<string>(
    docket,
    'SELECT id FROM documents ORDER BY id DESC',
  );

  const posts = Array.from({ length: sizes.versions - 1 }, (_, index) => ({
    method: 'PATCH' as const,
    path: `/api/documents/order/${busyOrder}`,
    body: { fields: { city: `Town ${index}`, parcels: 10 + index } },
  }));
  await sendLoad(docket, { token: docket.token, posts, connections: 32 });
  const user = new Client(docket.url, docket.token);
  const values = { count: sizes.scripted, done: 0, items: itemLines(sizes.lines) };
  const { id: round } = await user.create('round', values);
  const outsider = await fillInbox(docket, ids.slice(0, sizes.entries));
  return { ...docket, sizes, user, busyOrder, round, outsider };
}

export async function openOffices(): Promise<[small: Office, large: Office]> {
  return [await openOffice(1), await openOffice(10)];
}

/** No page holds more than 60 lines. */
export function checkPdf({ sizes }: Office, bytes: Buffer): void {
  const pages = bytes.toString('latin1').match(/\/Type \/Page\b/g)?.length ?? 0;
  assert(pages >= sizes.lines / 60, `The report has only ${pages} pages.`);
}

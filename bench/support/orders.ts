import assert from 'node:assert/strict';
import type { Values } from '#shared/model/document';
import type { HistoryEntry } from '#shared/model/history';
import { unpack, updateOf } from '#shared/replication/segments';
import { openState } from '#shared/replication/state';
import { createDocuments, startDocket, stored, USERNAME, type Docket } from './docket';
import type { Post } from './load';

export const AMOUNT_LIMIT = 10_000;

export const ITEMS_FIELD = {
  name: 'items',
  type: 'lines',
  fields: [
    { name: 'article', type: 'text' },
    { name: 'quantity', type: 'integer' },
    { name: 'price', type: 'decimal', scale: 2 },
  ],
};

export const ORDER_FIELDS = [
  { name: 'reference', type: 'text', required: true },
  { name: 'customer', type: 'text', required: true },
  { name: 'city', type: 'text' },
  { name: 'amount', type: 'decimal', scale: 2, min: 0 },
  { name: 'parcels', type: 'integer' },
  { name: 'due', type: 'date' },
  { name: 'urgent', type: 'boolean' },
  { name: 'notes', type: 'longText' },
  { name: 'approvedBy', type: 'user' },
  { name: 'approvedAt', type: 'datetime' },
];

export const ORDER_TYPE = {
  name: 'order',
  label: 'Order',
  pluralLabel: 'Orders',
  title: ['reference'],
  listFields: ['customer', 'due', 'amount'],
  create: ['staff'],
  fields: ORDER_FIELDS as object[],
  statuses: [{ name: 'submitted' }, { name: 'approved' }],
  accessGroups: [
    {
      name: 'staff',
      members: ['group:staff'],
      grants: [{ view: '*' }, { statuses: ['submitted'], edit: '*' }],
    },
  ],
  actions: [
    {
      name: 'approve',
      from: { submitted: ['staff'] },
      to: 'approved',
      condition: `F["amount"] <= ${AMOUNT_LIMIT}`,
      rules: [
        { rule: 'setField', field: 'approvedBy', value: 'USER["name"]' },
        { rule: 'setField', field: 'approvedAt', value: 'NOW()' },
      ],
    },
  ],
};

export function orderValues(index: number): Values {
  return {
    reference: `PO-${String(index).padStart(7, '0')}`,
    customer: `Customer ${index % 977}`,
    city: `City ${index % 113}`,
    amount: `${(index * 37) % AMOUNT_LIMIT}.50`,
    parcels: 1 + (index % 9),
    due: `2030-0${1 + (index % 9)}-${10 + (index % 19)}`,
    urgent: index % 7 === 0,
    notes: `Deliver to gate ${index % 31}, and call ahead.`,
  };
}

export function itemLines(count: number): Values[] {
  return Array.from({ length: count }, (_, index) => ({
    article: `Article ${index}`,
    quantity: 1 + (index % 12),
    price: `${5 + index}.25`,
  }));
}

/** A server of submitted orders, with a request to approve each. */
export interface Orders extends Docket {
  readonly approvals: Post[];
}

export async function startWithOrders(
  count: number,
  lines = 0,
  env?: NodeJS.ProcessEnv,
): Promise<Orders> {
  const fields = [...ORDER_TYPE.fields, ...(lines > 0 ? [ITEMS_FIELD] : [])];
  const docket = await startDocket([{ ...ORDER_TYPE, fields }], env);
  const more: Values = lines > 0 ? { items: itemLines(lines) } : {};
  const orders = manyOrders(count).map((values) => ({ ...values, ...more }));
  await createDocuments(docket, 'order', orders);
  const ids = await stored<string>(docket, 'SELECT id FROM documents ORDER BY seq');
  return { ...docket, approvals: ids.map(approvalOf) };
}

export function approvalOf(id: string): Post {
  return { path: `/api/documents/order/${id}/actions/approve` };
}

/** Throws unless just so many orders are approved: in their fields, history and Yjs state. */
export async function checkApproved(docket: Docket, count: number): Promise<void> {
  const rows = `documents d JOIN history h ON h.document = d.id AND h.version = d.version
    WHERE d.status = 'approved' AND d.fields ->> 'approvedAt' IS NOT NULL`;
  const recorded = (await stored<string>(docket, `SELECT h.entry FROM ${rows}`))
    .map((entry): HistoryEntry => JSON.parse(entry))
    .filter(({ action, changes }) => action === 'approve' && changes.length === 2);
  assert.equal(recorded.length, count, `History has ${recorded.length} of ${count} approvals.`);
  const states = await stored<Uint8Array>(docket, `SELECT d.state FROM ${rows}`);
  const approved = states
    .map((state) => openState(updateOf(unpack(state))).fields.get('approvedBy'))
    .filter((approver) => approver === USERNAME);
  assert.equal(approved.length, count, `Docket approved ${approved.length} of ${count} orders.`);
}

export function manyOrders(count: number, first = 0): Values[] {
  return Array.from({ length: count }, (_, index) => orderValues(first + index));
}

export function csvOf(all: readonly Values[]): Buffer {
  const rows = [Object.keys(all[0] ?? {}), ...all.map((values) => Object.values(values))];
  return Buffer.from(rows.map((cells) => cells.join(';')).join('\n'));
}

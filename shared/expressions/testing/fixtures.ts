import type { Document, Line, Values } from '../../model/document';
import type { CheckContext } from '../check';
import { NAMED_ROOTS } from '../roots';
import type { FieldShape, Scope, TypeShape, ValueKind } from '../scope';
import { DocumentValue } from '../values';

function fields(kinds: Record<string, ValueKind | Omit<FieldShape, 'name'>>) {
  return new Map<string, FieldShape>(
    Object.entries(kinds).map(([name, kind]) => [
      name,
      typeof kind === 'string' ? { name, kind } : { name, ...kind },
    ]),
  );
}

export const siteType: TypeShape = {
  name: 'site',
  fields: fields({ name: 'text', rate: 'decimal', parent: { kind: 'text', to: 'site' } }),
};

export const orderType: TypeShape = {
  name: 'order',
  fields: fields({
    title: 'text',
    note: 'text',
    user: 'text',
    in: 'text',
    count: 'integer',
    spare: 'integer',
    total: 'decimal',
    margin: 'decimal',
    paid: 'boolean',
    due: 'date',
    start: 'date',
    seenAt: 'datetime',
    place: 'object',
    site: { kind: 'text', to: 'site' },
    items: {
      kind: 'lines',
      columns: fields({ qty: 'integer', price: 'decimal', site: { kind: 'text', to: 'site' } }),
    },
  }),
};

export const types = new Map([orderType, siteType].map((type) => [type.name, type]));

export function documentOf(id: string, values: Values, rest: Partial<Document> = {}): Document {
  const at = '2027-04-01T06:00:00.000Z';
  const times = { createdAt: at, updatedAt: at, statusAt: at };
  const base = { type: 'order', status: 'draft', version: 1, createdBy: 'ann', ...times };
  return { id, ...base, fields: values, ...rest };
}

const sites = [
  documentOf(
    's1',
    { name: 'Depot', rate: '80.00', parent: 's2' },
    { type: 'site', status: 'open' },
  ),
  documentOf('s2', { name: 'North' }, { type: 'site' }),
];

const lines: Line[] = [
  { _id: 'l1', qty: 2, price: '0.10', site: 's1' },
  { _id: 'l2', qty: 3, price: '19.99', site: null },
  { _id: 'l3', qty: null, price: '5.00' },
];

export const order = documentOf('o1', {
  title: 'Pump',
  count: 4,
  total: '1.50',
  paid: true,
  due: '2027-04-10',
  seenAt: '2027-04-03T22:30:00.000Z',
  place: { latitude: 52.1, longitude: 4.3 },
  site: 's1',
  items: lines,
});

const earlier = documentOf('o1', { ...order.fields, total: '9.00' }, { status: 'new' });

export const scope: Scope = {
  types,
  now: '2027-04-03T08:00:00.000Z',
  timezone: 'Europe/Amsterdam',
  document: order,
  line: { field: 'items', values: lines[0] as Line },
  user: {
    username: 'ann',
    displayName: 'Ann de Vries',
    active: true,
    email: null,
    groups: ['staff'],
    admin: false,
  },
  variables: new Map<string, unknown>([
    ['job', new DocumentValue(order)],
    ['rows', [new DocumentValue(order), new DocumentValue(earlier)]],
    ['none', []],
    ['answer', { status: 200, body: { id: 7, tags: ['a', 'b'], rows: [{ n: 1 }, { n: 2.5 }] } }],
  ]),
  item: new DocumentValue(earlier),
  event: { invoiceId: 'o9', amount: '12.50' },
  change: { old: earlier, crud: 'update', audit: { action: 'submit' } },
  find: (id) => sites.find((site) => site.id === id),
  secret: (name) => (name === 'key' ? 'hunter2' : undefined),
};

export function withVariables(variables: Record<string, unknown>): Scope {
  return { ...scope, variables: new Map(Object.entries(variables)) };
}

export const context: CheckContext = {
  types,
  type: orderType,
  line: 'items',
  itemType: siteType,
  roots: new Set([...NAMED_ROOTS, 'CLOCK']),
};

import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { maskValues } from '../access/mask';
import { appOf } from '../engine/testing/world';
import { maskState } from './mask-state';
import { segmentsOf, updateOf } from './segments';
import { applyUpdate, openState } from './state';
import { writeState } from './write-state';

function orderWith(...columns) {
  const fields = [
    { name: 'title', type: 'text' },
    { name: 'notes', type: 'longText' },
    { name: 'items', type: 'lines', fields: columns.map((name) => ({ name, type: 'text' })) },
  ];
  return appOf({ name: 'order', fields }).types.get('order');
}

const order = orderWith('name', 'cost');
const paths = [...order.paths.keys()];
const clientIds = new Map(paths.map((path, index) => [path, index + 1]));
const everything = new Set(clientIds.values());

const text = fc.option(fc.string({ unit: fc.constantFrom('a', 'b', ' ', '😀'), minLength: 1 }));
const line = fc.record({ _id: fc.constantFrom('p', 'q', 'r', 's'), name: text, cost: text });
const items = fc.option(fc.uniqueArray(line, { selector: ({ _id }) => _id, minLength: 1 }));
const edit = fc.record({ title: text, notes: text, items }, { requiredKeys: [] });
const edits = fc.array(edit, { minLength: 1 });

/** Equal states can differ in their bytes, by which runs of deleted items have been joined. */
function meaningOf(state) {
  const { doc, fields } = openState(state);
  return { values: fields.toJSON(), snapshot: Y.encodeSnapshot(Y.snapshot(doc)) };
}

function* versionsOf(changes) {
  let previous;
  for (const change of changes) {
    const values = { ...previous?.values, ...change };
    previous = { values, ...writeState(previous, values, order.fields, clientIds) };
    yield previous;
  }
}

test('a state written field by field is what Yjs makes of all its updates', () => {
  const property = fc.property(edits, (changes) => {
    const { doc } = openState();
    for (const { state, update } of versionsOf(changes)) {
      Y.applyUpdate(doc, maskState(update(), everything));
      const whole = Y.encodeStateAsUpdate(doc);
      expect(updateOf(segmentsOf(doc))).toEqual(whole);
      expect(meaningOf(maskState(state, everything))).toEqual(meaningOf(whole));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a first value is written byte for byte as Yjs writes it', () => {
  const value = fc.jsonValue().filter((it) => it !== null);
  const property = fc.property(fc.integer({ min: 1 }), value, (client, title) => {
    const { doc, fields } = openState();
    doc.clientID = client;
    fields.set('title', title);
    const { state } = writeState(undefined, { title }, order.fields, new Map([['title', client]]));
    expect(maskState(state, new Set([client]))).toEqual(Y.encodeStateAsUpdate(doc));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('G6, G7: a reader who follows masked updates holds the visible values and nothing else', () => {
  const property = fc.property(edits, fc.subarray(paths), (changes, shown) => {
    // A visible column implies its lines.
    const view = new Set(shown.flatMap((path) => [path, path.split('.')[0]]));
    const visible = new Set([...view].map((path) => clientIds.get(path)));
    let held = maskState(new Uint8Array(), visible);
    for (const { values, state, update } of versionsOf(changes)) {
      const next = applyUpdate(held, maskState(update(), visible));
      held = next.state;
      expect(maskValues(order, view, next.values)).toEqual(maskValues(order, view, values));
      expect(meaningOf(maskState(state, visible))).toEqual(meaningOf(held));

      const { structs, ds } = Y.decodeUpdate(held);
      const clients = [...structs.map(({ id }) => id.client), ...ds.clients.keys()];
      expect(clients.filter((client) => !visible.has(client))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('G6: no text of a hidden field or column is in the bytes of a state or an update', () => {
  const property = fc.property(edits, (changes) => {
    const secret = (value) => value && `secret${value}`;
    const marked = changes.map(({ notes, items, ...rest }) => ({
      ...rest,
      notes: secret(notes) ?? null,
      items: items?.map((each) => ({ ...each, cost: secret(each.cost) })) ?? null,
    }));
    const visible = new Set(['title', 'items', 'items.name'].map((path) => clientIds.get(path)));
    for (const { state, update } of versionsOf(marked)) {
      const sent = Buffer.concat([maskState(state, visible), maskState(update(), visible)]);
      expect(sent.toString()).not.toMatch(/secret|notes|cost/);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

test('an update that skips a version is turned down', () => {
  const [first, , third] = versionsOf([{ title: 'a' }, { title: 'b' }, { title: 'c' }]);
  const state = maskState(first.state, everything);
  expect(applyUpdate(state, maskState(third.update(), everything))).toBeUndefined();
});

test('G7: a moved line keeps the value of a column that the app has lost, in case it returns', () => {
  const items = ['p', 'q'].map((_id) => ({ _id, name: 'Bolt', cost: `dear ${_id}` }));
  const [before] = versionsOf([{ items }]);
  const values = { items: items.toReversed() };
  const { state } = writeState(before, values, orderWith('name').fields, clientIds);
  expect(meaningOf(maskState(state, everything)).values).toEqual(values);

  const others = new Set([...everything].filter((id) => id !== clientIds.get('items.cost')));
  expect(new TextDecoder().decode(maskState(state, others))).not.toContain('dear');
});

test('a deleted line takes with it the values of a column that the app has lost', () => {
  const values = { items: [{ _id: 'p', name: 'Bolt', cost: 'dear' }] };
  const before = { values, ...writeState(undefined, values, order.fields, clientIds) };
  const after = writeState(before, { items: null }, orderWith('name').fields, clientIds);
  expect(new TextDecoder().decode(before.state)).toContain('dear');
  expect(new TextDecoder().decode(after.state)).not.toContain('dear');
});

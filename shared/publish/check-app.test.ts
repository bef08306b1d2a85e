import { expect, test } from 'vitest';
import { appOf, orderType } from '../engine/testing/world';
import { parseApp } from './check-app';

const field = (settings) => ({ fields: [{ name: 'x', type: 'integer', ...settings }] });
const action = (settings) => ({
  actions: [{ name: 'go', from: { draft: ['owner'] }, ...settings }],
});
const rule = (settings) => action({ rules: [settings] });
const nested = (depth) => ({ rule: 'if', condition: true, then: depth ? [nested(depth - 1)] : [] });

test.each([
  [{ colour: 'red' }, /^types\.order: .*"colour"/],
  [{ due: 'title' }, /^types\.order\.due: There is no date field named "title"/],
  [{ create: ['guests'] }, /^types\.order\.create\[0\]: There is no user group named "guests"/],
  [field({ type: 'money' }), /^types\.order\.fields\.x\.type: Expected one of these field types/],
  [field({ name: 'Title' }), /fields\.Title\.name: The name "Title" is used twice/],
  [field({ name: 'constructor' }), /name: This name is reserved/],
  [field({ computed: 'F["amuont"] + 1' }), /fields\.x\.computed: .*amount.*at character/],
  [field({ computed: 'F["x"] + 1' }), /fields\.x\.computed: This formula depends on itself/],
  [field({ type: 'date', computed: 'TODAY()' }), /fields\.x\.computed: .*TODAY/],
  [field({ type: 'boolean', min: 1 }), /fields\.x\.min: A boolean field has no min/],
  [field({ type: 'reference', to: 'site' }), /fields\.x\.to: There is no type named "site"/],
  [{ accessGroups: [{ name: 'a', members: ['field:title'] }] }, /members\[0\]: .*no user field/],
  [{ accessGroups: [{ name: 'a', grants: [{ view: ['y'] }] }] }, /grants\[0\]\.view\[0\]: /],
  [{ offline: { filter: 'colour = 1' } }, /^types\.order\.offline\.filter: /],
  [action({ to: 'done' }), /^types\.order\.actions\.go\.to: .*Choose from: draft, sent, broken/],
  [action({ from: { draft: ['staff'] } }), /from\.draft\[0\]: There is no access group/],
  [action({ kind: 'bulk', from: { draft: [] }, hidden: true }), /go\.hidden: Only a user action/],
  [
    { triggers: [{ name: 'go', on: ['create'], vetoable: true, transactional: false }] },
    /triggers\.go\.transactional: A vetoable trigger/,
  ],
  ...['OLD.F["y"] = 1', 'SECRET["key"] = "a"', 'F["amount"] + 1'].map((condition) => [
    { triggers: [{ name: 'go', on: ['create'], condition }] },
    /triggers\.go\.condition: /,
  ]),
  [action({ condition: 'F["amount"] >' }), /actions\.go\.condition: /],
  [rule({ rule: 'explode' }), /actions\.go\.rules\[0\]\.rule: .*saveDocument/],
  [rule({ rule: 'setField', field: 'title' }), /rules\[0\]\.value: /],
  [rule({ rule: 'veto' }), /rules\[0\]: Veto cannot run in a user action/],
  [
    rule({ rule: 'if', condition: true, else: [{ rule: 'query', type: 'x', as: 'y' }] }),
    /else\[0\]\.type: /,
  ],
  [rule({ rule: 'createDocument', type: 'order', fields: { y: 1 } }), /rules\[0\]\.fields\.y: /],
  [rule(nested(64)), /nested at most 64 deep/],
])('the fault in %j is named with its place', (settings, message) => {
  expect(() => appOf(orderType(settings))).toThrow(message);
});

test('rules may be nested as deep as the limit', () => {
  expect(appOf(orderType(rule(nested(63)))).types.get('order').actions.size).toBe(1);
});

test.each([
  [null, /^The app file: /],
  [{ format: 2 }, /^format: Expected 1/],
  [{ format: 1, timezone: 'Mars/Olympus' }, /^timezone: Expected a time zone/],
])('%j is refused', (file, message) => {
  expect(() => parseApp(file)).toThrow(message);
});

test('a missing label is made from the name', () => {
  const type = appOf(orderType(field({ name: 'approvedAt' }))).types.get('order');
  expect([type.label, type.fields.get('approvedAt').label]).toEqual(['Order', 'Approved at']);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ann, appOf, orderType } from '../engine/testing/world';
import { ALL, equals, not } from '../filters/filter';
import { matcher } from '../filters/match';
import { guardFor } from './guard';
import { maskDocument } from './mask';
import { audienceOf, principalsOfUser } from './members';
import { rightsOn } from './rights';

const fields = [
  { name: 'keeper', type: 'user' },
  {
    name: 'items',
    type: 'lines',
    fields: ['what', 'price'].map((name) => ({ name, type: 'integer' })),
  },
  { name: 'total', type: 'integer', computed: 'SUM(L["items"][*].F["price"])' },
];
const values = {
  title: 't',
  amount: '1.00',
  margin: '2.00',
  items: [{ _id: 'a', price: 3 }],
  total: 3,
};
const order = { id: 'o', type: 'order', status: 'draft', createdBy: 'ann', fields: values };

function viewWith(...grants) {
  const app = appOf(
    orderType({ fields, accessGroups: [{ name: 'a', members: ['creator'], grants }] }),
  );
  const rights = rightsOn(app, ann, order);
  return rights && [...rights.view].join(' ');
}

test('grants add up, edit implies view, and `except` narrows only its own grant', () => {
  const view = viewWith({ edit: ['title', 'margin'], except: ['margin'] }, { view: ['amount'] });
  expect(view).toBe('title amount');
  expect(viewWith({ view: ['title'], except: ['title'] }, { view: ['title'] })).toBe('title');
});

test('a document is out of sight in a status without a grant', () => {
  expect(viewWith({ view: '*', statuses: ['sent'] })).toBeUndefined();
});

test('a visible column shows its lines, and no other column', () => {
  expect(viewWith({ view: ['items.what'] })).toBe('items items.what');
});

test('G6: a computed field needs sight of its inputs, unless a grant names it', () => {
  expect(viewWith({ view: '*' })).toContain('total');
  expect(viewWith({ view: '*', except: ['items.price'] })).not.toContain('total');
  expect(viewWith({ view: ['total'] })).toBe('total');
});

test('G6: rights, query guards, audiences and masked copies agree on any app', () => {
  const paths = fc.subarray(['title', 'margin', 'keeper', 'items', 'items.price', 'total']);
  const grant = fc.record({
    statuses: fc.option(fc.subarray(['draft', 'sent']), { nil: undefined }),
    view: fc.oneof(fc.constant('*'), paths),
    edit: paths,
    except: paths,
  });
  const members = fc.subarray(['creator', 'field:keeper', 'group:staff', 'group:managers']);
  const group = fc.record({ members, grants: fc.array(grant, { maxLength: 2 }) });
  const name = fc.constantFrom('ann', 'bob');
  const status = fc.constantFrom('draft', 'sent');
  let visible = 0;

  const property = fc.property(fc.array(group), name, name, status, (groups, by, keeper, state) => {
    const accessGroups = groups.map((each, index) => ({ ...each, name: `g${index}` }));
    const app = appOf(orderType({ fields, accessGroups }));
    const type = app.types.get('order');
    const document = { ...order, createdBy: by, status: state, fields: { ...values, keeper } };
    const rights = rightsOn(app, ann, document);
    const passes = (filter) => matcher(guardFor(app, type, ann).filter(filter))(document);
    const audience = [...audienceOf(type, document)];

    expect(passes(ALL)).toBe(rights !== undefined);
    expect(audience.some((it) => principalsOfUser(ann).has(it))).toBe(rights !== undefined);
    if (!rights) return;
    visible += 1;
    for (const { name: field, kind } of type.fields.values()) {
      expect(passes(not(equals({ field, kind }, null)))).toBe(rights.view.has(field));
    }
    expect(rightsOn(app, ann, maskDocument(type, ann, rights.view, document))).toBe(rights);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
  expect(visible).toBeGreaterThan(100);
});

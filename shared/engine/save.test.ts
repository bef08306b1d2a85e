import { describe, expect, test } from 'vitest';
import { compileApp } from '../model/app';
import { deviceEdition } from '../publish/device-edition';
import { execute } from './execute';
import { admin, ann, appOf, bob, mia, orderType, withOrder, World } from './testing/world';

const items = {
  name: 'items',
  type: 'lines',
  fields: [
    { name: 'quantity', type: 'integer', default: 1, min: 1 },
    { name: 'price', type: 'decimal' },
    { name: 'cost', type: 'decimal', computed: 'SRL.F["quantity"] * SRL.F["price"]' },
  ],
};

const worldWith = (...fields) => new World(orderType({ fields }));
const trigger = (name, rules, more) => ({ name, on: ['update'], vetoable: true, rules, ...more });

test.each([
  { rule: 'setField', field: 'items', value: 'V["lines"]' },
  { rule: 'updateDocuments', type: 'order', filter: 'TRUE', fields: { items: 'V["lines"]' } },
])('a line that $rule gives in part keeps its other columns', async (rule) => {
  const fields = [items, { name: 'spare', type: 'lines', fields: [items.fields[0]] }];
  const rules = [{ rule: 'setVariable', name: 'lines', value: 'L["spare"]' }, rule];
  const world = new World(
    orderType({ fields, actions: [{ name: 'go', from: { draft: [] }, rules }] }),
  );
  const given = { items: [{ _id: 'a', price: '2' }], spare: [{ _id: 'a', quantity: 3 }] };
  await world.create(admin, 'order', 'o', given);
  const { document } = await world.send(admin, { kind: 'act', document: 'o', action: 'go' });
  expect(document.fields.items).toEqual([{ _id: 'a', quantity: 3, price: '2.00', cost: '6.00' }]);
});

describe('derived values', () => {
  test('formulas follow each other in any order of definition, with exact decimals', async () => {
    const world = worldWith(
      { name: 'gross', type: 'decimal', computed: 'F["net"] * 1.21' },
      { name: 'net', type: 'decimal', computed: 'SUM(L["items"][*].F["cost"])' },
      items,
    );
    const lines = [{ price: '0.10' }, { price: '0.20', quantity: 2 }];
    const { document } = await world.create(ann, 'order', 'o', { items: lines });
    expect(document.fields).toMatchObject({ net: '0.50', gross: '0.61' });
    expect((await world.edit(ann, 'o', { items: null })).document.fields.net).toBe('0.00');
  });

  test('a line that is left alone follows the lines and fields that its formulas read', async () => {
    const columns = [
      { name: 'share', type: 'decimal', computed: 'SRL.F["cost"] / SUM(L["items"][*].F["cost"])' },
      { name: 'part', type: 'decimal', computed: 'SRL.F["share"] * 100' },
      { name: 'fee', type: 'decimal', computed: 'SRL.F["cost"] * F["amount"]' },
    ];
    const world = worldWith({ ...items, fields: [...items.fields, ...columns] });
    const lines = [{ price: '1' }, { price: '1' }];
    const created = await world.create(ann, 'order', 'o', { amount: 1, items: lines });
    const [first, second] = created.document.fields.items;
    const edits = { amount: 2, items: [first, { ...second, quantity: 3 }] };
    expect((await world.edit(ann, 'o', edits)).document.fields.items).toMatchObject([
      { cost: '1.00', share: '0.25', part: '25.00', fee: '2.00' },
      { cost: '3.00', share: '0.75', part: '75.00', fee: '6.00' },
    ]);
  });

  test("a default fills what is left out, in the app's zone, and an explicit null stays", async () => {
    const world = worldWith({ name: 'due', type: 'date', default: 'TODAY()' });
    expect((await world.create(ann, 'order', 'a')).document.fields.due).toBe('2027-04-04');
    expect((await world.create(ann, 'order', 'b', { due: null })).document.fields.due).toBeNull();
    expect((await world.edit(ann, 'b', { title: 'x' })).document.fields.due).toBeNull();
  });

  test('running numbers have no gap after a refusal, and cannot be set', async () => {
    const world = worldWith(
      { name: 'number', type: 'sequence', start: 100 },
      { name: 'code', type: 'text', required: true },
    );
    await world.create(ann, 'order', 'a', { code: 'a' });
    expect((await world.create(ann, 'order', 'b')).state).toBe('refused');
    const { document } = await world.create(ann, 'order', 'c', { code: 'c' });
    expect(document.fields.number).toBe(101);
    expect((await world.edit(admin, 'c', { number: 7 })).problem.code).toBe('invalid');
  });

  test('a formula without a result is empty', async () => {
    const world = worldWith({ name: 'share', type: 'decimal', computed: '1 / F["amount"]' });
    const { document } = await world.create(ann, 'order', 'o', { amount: 0 });
    expect(document.fields.share).toBeNull();
  });
});

describe('documents that read another', () => {
  const site = {
    name: 'site',
    fields: [
      { name: 'city', type: 'text' },
      { name: 'keeper', type: 'user' },
      { name: 'parent', type: 'reference', to: 'site' },
    ],
    accessGroups: [
      {
        name: 'keeper',
        members: ['field:keeper', 'related:parent.keeper'],
        grants: [{ view: '*' }],
      },
    ],
  };
  const visit = {
    name: 'visit',
    fields: [
      { name: 'site', type: 'reference', to: 'site' },
      { name: 'city', type: 'text', computed: 'REF["site"].F["city"]' },
    ],
    accessGroups: [{ name: 'host', members: ['related:site.keeper'], grants: [{ edit: '*' }] }],
  };

  test('follow it in the same transaction, and new members alone make no version', async () => {
    const world = new World(site, visit);
    await world.create(admin, 'site', 's', { city: 'Gent', keeper: 'ann' });
    await world.create(admin, 'visit', 'v', { site: 's' });
    await world.edit(admin, 's', { city: 'Lille' });
    await world.edit(admin, 's', { keeper: 'bob' });
    expect(world.documents.get('v')).toMatchObject({ version: 2, fields: { city: 'Lille' } });
    expect((await world.edit(ann, 'v', {})).problem.code).toBe('not_found');
    expect((await world.edit(bob, 'v', {})).state).toBe('applied');
  });

  test('G6: in a circle do not keep a former member in', async () => {
    const world = new World(site, visit);
    await world.create(admin, 'site', 'a', { keeper: 'ann' });
    await world.create(admin, 'site', 'b', { parent: 'a' });
    await world.edit(admin, 'a', { parent: 'b' });
    await world.edit(admin, 'a', { keeper: null });
    for (const id of 'ab') expect((await world.edit(ann, id, {})).problem.code).toBe('not_found');
  });

  test('G6: cannot be pointed at one that the user does not see', async () => {
    const world = new World(site, visit);
    await world.create(admin, 'site', 'mine', { keeper: 'ann' });
    await world.create(admin, 'site', 'other');
    await world.create(admin, 'visit', 'v', { site: 'mine' });
    const hidden = await world.edit(ann, 'v', { site: 'other' });
    const missing = await world.edit(ann, 'v', { site: 'nowhere' });
    expect(hidden.problem.code).toBe('invalid');
    expect(hidden.problem).toEqual(missing.problem);
  });
});

describe('validation', () => {
  test.each([
    [{ type: 'text', required: true }, '  ', 'X is required.'],
    [{ type: 'text', required: 'F["amount"] > 5' }, null, 'X is required.'],
    [{ type: 'text', max: 2 }, 'a😀b', 'X must have at most 2 characters.'],
    [{ type: 'decimal', max: 'F["amount"]' }, '10.01', 'X must be at most 10.'],
    [{ type: 'date', min: 'TODAY()' }, '2027-04-03', 'X must not be before 2027-04-04.'],
    [{ ...items, min: 1 }, [], 'X must have at least 1 line.'],
    [items, [{ quantity: 0 }], 'Quantity must be at least 1.'],
    [{ type: 'user' }, 'nobody', 'X must be the username of a user.'],
  ])('%j refuses %j', async (field, x, message) => {
    const world = worldWith({ ...field, name: 'x' });
    const { problem } = await world.create(ann, 'order', 'o', { amount: 10, x });
    expect(problem.code).toBe('invalid');
    expect(problem.message.replace('10.00', '10')).toBe(message);
  });

  test('passes over a field that is not shown', async () => {
    const world = worldWith({
      name: 'why',
      type: 'text',
      required: true,
      shownWhen: 'F["amount"] > 5',
    });
    expect((await world.create(ann, 'order', 'a', { amount: 1 })).state).toBe('applied');
    expect((await world.edit(ann, 'a', { amount: 6 })).problem.field).toBe('why');
  });

  test('keeps unique values unique, but lets any number be empty', async () => {
    const world = worldWith({ name: 'code', type: 'text', unique: true });
    await world.create(ann, 'order', 'a', { code: '0E8' });
    await world.create(ann, 'order', 'b');
    expect((await world.create(ann, 'order', 'c')).state).toBe('applied');
    expect((await world.edit(ann, 'b', { code: '0E8' })).problem.field).toBe('code');
  });

  test('G11: a newly required field holds up only the user who moves on and can fill it', async () => {
    const world = await withOrder();
    const send = { name: 'send', from: { draft: ['owner'] }, to: 'sent' };
    const fields = [{ name: 'code', type: 'text', required: true }];
    world.app = appOf(orderType({ fields, actions: [send] }));
    expect((await world.edit(mia, 'o', { margin: 1 })).state).toBe('applied');
    expect((await world.act(ann, 'o', 'send')).problem.field).toBe('code');
  });

  test('G6: does not state a limit that comes from a hidden field', async () => {
    const world = worldWith({ name: 'discount', type: 'decimal', max: 'F["margin"]' });
    await world.create(ann, 'order', 'o');
    await world.edit(mia, 'o', { margin: '3.21' });
    const { problem } = await world.edit(ann, 'o', { discount: 9 });
    expect(problem.message).toBe('Discount is outside the allowed range.');
  });
});

describe('edits', () => {
  test('that send lines back with their empty columns as null make no version', async () => {
    const world = worldWith(items);
    await world.create(ann, 'order', 'o', { items: [{ _id: 'a' }] });
    const { state, writes } = await world.edit(ann, 'o', { items: [{ _id: 'a', price: null }] });
    expect([state, writes]).toEqual(['applied', []]);
  });

  test('G6: to a hidden field are refused alike, whatever it holds', async () => {
    const world = await withOrder();
    await world.edit(mia, 'o', { margin: 5 });
    const [right, wrong] = [
      await world.edit(ann, 'o', { margin: 5 }),
      await world.edit(ann, 'o', { margin: 6 }),
    ];
    const probe = await world.edit(ann, 'o', {}, { base: { margin: 5 } });
    expect(right.problem.code).toBe('forbidden');
    expect([wrong.problem, probe.problem]).toEqual([right.problem, right.problem]);
  });

  test('may send a read-only field back unchanged, but not change it', async () => {
    const world = await withOrder();
    await world.act(ann, 'o', 'send');
    expect((await world.edit(ann, 'o', { amount: 10 })).state).toBe('applied');
    expect((await world.edit(ann, 'o', { amount: 11 })).problem.code).toBe('forbidden');
  });

  test('with the right to one column can neither add a line nor touch another column', async () => {
    const grants = [{ view: '*', edit: ['items.price'] }];
    const accessGroups = [{ name: 'pricer', members: ['group:staff'], grants }];
    const world = new World(orderType({ fields: [items], accessGroups }));
    await world.create(admin, 'order', 'o', { items: [{ _id: 'a', quantity: 2 }] });
    const codeOf = async (lines, base) =>
      (await world.edit(ann, 'o', { items: lines }, { base })).problem?.code;

    expect(await codeOf([{ _id: 'a' }, { price: 1 }])).toBe('forbidden');
    expect(await codeOf([])).toBe('forbidden');
    expect(await codeOf([{ _id: 'a', quantity: null }], { items: [{ _id: 'a' }] })).toBe(
      'forbidden',
    );
    expect(await codeOf([{ _id: 'a', price: 4 }])).toBeUndefined();
    expect(world.documents.get('o').fields.items).toEqual([
      { _id: 'a', quantity: 2, price: '4.00', cost: '8.00' },
    ]);
  });

  test('G8: that clash apply the rest for a device, and nothing for a caller who can be asked', async () => {
    const world = await withOrder();
    await world.edit(mia, 'o', { amount: 99 });
    const [fields, base] = [
      { amount: 20, title: 'Valves' },
      { amount: '10.00', title: 'Pumps' },
    ];
    expect((await world.edit(ann, 'o', fields, { base })).problem.code).toBe('conflict');

    const { clashes, document } = await world.edit(ann, 'o', fields, { base, device: 'tablet' });
    expect(clashes).toEqual([{ field: 'amount', mine: '20.00', theirs: '99.00', by: 'mia' }]);
    expect(document.fields).toMatchObject({ amount: '99.00', title: 'Valves' });
  });
});

describe('vetoable triggers', () => {
  const append = (text) => ({ rule: 'setField', field: 'title', value: `F["title"] & "${text}"` });

  test('run by priority, then in order, and their changes join the same version', async () => {
    const triggers = [
      trigger('a', [append('a')]),
      trigger('b', [append('b')]),
      trigger('c', [append('c')], { priority: 1 }),
    ];
    const world = await withOrder([], { type: { triggers } });
    const { document } = await world.edit(ann, 'o', { amount: 1 });
    expect(document).toMatchObject({ version: 2, fields: { title: 'Pumpscab' } });
  });

  test('fire only for their fields, and not for a write that changes nothing', async () => {
    const triggers = [trigger('watch', [append('!')], { fields: ['amount'] })];
    const world = await withOrder([], { type: { triggers } });
    await world.edit(ann, 'o', { amount: '10.0' });
    await world.edit(mia, 'o', { margin: 1 });
    expect(world.documents.get('o')).toMatchObject({ version: 2, fields: { title: 'Pumps' } });
  });

  test('read old, new, the kind of change and its user', async () => {
    const message = '{{CRUD}} {{OLD.F["amount"]}} {{NEW.F["amount"]}} {{USER["name"]}}';
    const triggers = [trigger('tell', [{ rule: 'veto', message }], { on: ['update', 'delete'] })];
    const world = await withOrder([], { type: { triggers } });
    expect((await world.edit(mia, 'o', { amount: 3 })).problem).toEqual({
      code: 'vetoed',
      message: 'update 10.00 3.00 mia',
    });
    const removal = await world.send(ann, { kind: 'delete', document: 'o' });
    expect(removal.problem.message).toBe('delete 10.00 10.00 ann');
  });

  test.each([
    ['F["amount"] > 5', {}, 'refused'],
    ['F["amount"] > 50', {}, 'applied'],
    ['F["amount"] > 50', { runAs: 'mia' }, 'applied'],
    ['F["margin"] > 5', {}, 'undecided'],
    ['F["margin"] > 5', { active: false }, 'applied'],
  ])('with the condition %s and %j are predicted as %s', async (condition, more, state) => {
    const triggers = [trigger('no', [{ rule: 'veto' }], { condition, ...more })];
    const world = await withOrder([], { type: { triggers } });
    const app = compileApp(deviceEdition(world.app.definition), 1);
    const blindSpots = { field: (_document, path) => path === 'margin', query: () => true };
    const command = { id: 'c', kind: 'edit', type: 'order', document: 'o', fields: { amount: 9 } };
    const outcome = await execute(command, { user: ann }, { ...world.host, app, blindSpots });
    expect(outcome.state).toBe(state);
  });

  test('G6: reach a device only if it has something to predict', () => {
    const veto = [{ rule: 'veto' }];
    const triggers = [
      trigger('on', veto),
      trigger('off', veto, { active: false }),
      trigger('tell', [{ rule: 'emitEvent', eventType: 'large' }], {
        condition: 'F["margin"] > 9',
      }),
    ];
    const [type] = deviceEdition(appOf(orderType({ triggers })).definition).types;
    expect(type.triggers.map(({ name }) => name)).toEqual(['on']);
  });

  test('G12: that set each other off end in an error that names them', async () => {
    const rules = [{ rule: 'createDocument', type: 'order' }];
    const world = new World(orderType({ triggers: [trigger('breed', rules, { on: ['create'] })] }));
    const { problem, writes } = await world.create(ann, 'order', 'o');
    expect(problem.message).toBe('Rules set each other off more than 32 deep: Breed.');
    expect(writes).toEqual([]);
  });
});

import { expect, test } from 'vitest';
import { ann, bob, withOrder, World, orderType } from '../engine/testing/world';
import { compileApp } from '../model/app';
import { parseApp } from '../publish/check-app';

const append = (value) => ({ rule: 'setField', field: 'title', value: `F["title"] & ${value}` });
const titleAfter = async (world) => (await world.act(ann, 'o', 'send')).document.fields.title;

test.each([
  [10, 'Pumps ten'],
  [7, 'Pumps other'],
])('a choice on %s runs the first case that fits, or else the rest', async (value, title) => {
  const cases = [5, 10, 10].map((equals, index) => ({
    equals,
    rules: [append(index === 1 ? '" ten"' : '" no"')],
  }));
  const world = await withOrder([{ rule: 'choice', value, cases, else: [append('" other"')] }]);
  expect(await titleAfter(world)).toBe(title);
});

test('loops nest, and a folder switches all its rules off', async () => {
  const inner = { rule: 'loop', over: '["a", "b"]', rules: [append('V["n"] & ITEM')] };
  const world = await withOrder([
    { rule: 'folder', rules: [{ rule: 'loop', over: '[1, 2]', as: 'n', rules: [inner] }] },
    { rule: 'folder', when: 'FALSE', rules: [append('"never"')] },
  ]);
  expect(await titleAfter(world)).toBe('Pumps1a1b2a2b');
});

test('a named rule runs in each place, with the variables of that place', async () => {
  const use = (value) => [
    { rule: 'setVariable', name: 'n', value },
    { rule: 'namedRule', name: 'stamp' },
  ];
  const actions = [{ name: 'send', from: { draft: ['owner'] }, rules: [...use(1), ...use(2)] }];
  const namedRules = [{ name: 'stamp', rules: [append('V["n"]')] }];
  const world = new World();
  const file = {
    format: 1,
    userGroups: ['staff', 'managers'],
    types: [orderType({ actions })],
    namedRules,
  };
  world.app = compileApp(parseApp(file), 1);
  await world.create(ann, 'order', 'o', { title: 'Pumps' });
  expect(await titleAfter(world)).toBe('Pumps12');
});

test('an upsert creates once and then updates, within one run too', async () => {
  const upsert = (n) => ({
    rule: 'upsertDocument',
    type: 'tally',
    key: 'key',
    fields: { key: 'F["title"]', n },
  });
  const tally = {
    name: 'tally',
    fields: [
      { name: 'key', type: 'text' },
      { name: 'n', type: 'integer' },
    ],
  };
  const world = await withOrder([upsert(1), upsert(2)], { others: [tally] });
  await world.act(ann, 'o', 'send');
  expect(world.all('tally').map(({ fields }) => fields)).toEqual([{ key: 'Pumps', n: 2 }]);
});

async function withClosing(close = {}, action = {}) {
  const rule = { rule: 'runAction', action: 'close', type: 'order', filter: 'title = "Part"' };
  const actions = [{ name: 'close', from: { draft: ['owner'] }, to: 'sent', ...close }];
  const world = await withOrder([rule], { action, type: { actions } });
  await world.create(ann, 'order', 'p', { title: 'Part' });
  return { world, statuses: () => world.all('order').map(({ status }) => status) };
}

test('Run Action moves other documents in the same transaction', async () => {
  const { world, statuses } = await withClosing();
  await world.act(ann, 'o', 'send');
  expect(statuses()).toEqual(['sent', 'sent']);
});

test("G6: Run Action keeps to the user's rights, and one refusal undoes it all", async () => {
  const { world, statuses } = await withClosing();
  await world.create(bob, 'order', 'q', { title: 'Part' });
  expect((await world.act(ann, 'o', 'send')).problem.code).toBe('forbidden');
  expect(statuses()).toEqual(['draft', 'draft', 'draft']);
});

test.each([
  [true, 'draft'],
  [false, 'broken'],
])(
  "another document's error status under an action that is transactional: %s",
  async (transactional, status) => {
    const close = { errorStatus: 'broken', rules: [{ rule: 'terminate' }] };
    const { world, statuses } = await withClosing(close, { transactional });
    expect((await world.act(ann, 'o', 'send')).state).toBe('failed');
    expect(statuses()).toEqual(['draft', status]);
  },
);

test('publishing refuses a process that does not exist, and a veto in a queued trigger', async () => {
  await expect(withOrder([{ rule: 'runProcess', process: 'none' }])).rejects.toThrow(
    'no process named',
  );
  const triggers = [{ name: 'late', on: ['create'], rules: [{ rule: 'veto', message: 'No' }] }];
  expect(() => new World(orderType({ triggers }))).toThrow('triggers.late.rules[0]');
});

import { expect, test } from 'vitest';
import { admin, ann, withOrder } from '../engine/testing/world';

const stock = {
  name: 'stock',
  fields: [
    { name: 'item', type: 'text' },
    { name: 'count', type: 'integer' },
    { name: 'order', type: 'reference', to: 'order' },
  ],
};
const setTitle = (value, more) => ({ rule: 'setField', field: 'title', value, ...more });

/** Runs the rules on Ann's order, beside stock that she cannot see. */
async function run(rules, more) {
  const world = await withOrder(rules, { others: [stock] });
  await world.create(admin, 'stock', 'pumps', { item: 'Pumps', count: 30 });
  await world.create(admin, 'stock', 'valves', { item: 'Valves', count: 4 });
  const outcome = await world.act(ann, 'o', 'send', more);
  const counts = world.all('stock').map(({ fields }) => fields.count);
  return { ...outcome, world, counts, title: outcome.document?.fields.title };
}

test('a rule is skipped if it is disabled or its condition is false', async () => {
  const { title } = await run([
    setTitle('"a"', { when: 'F["amount"] = 10' }),
    setTitle('"b"', { when: 'F["amount"] > 10' }),
    setTitle('"c"', { disabled: true }),
  ]);
  expect(title).toBe('a');
});

test('Set Field Value rounds to the scale, and may set a field that the user cannot see', async () => {
  const { document } = await run([{ rule: 'setField', field: 'margin', value: '2 / 3' }]);
  expect(document.fields.margin).toBe('0.67');
});

test('Delete Document leaves the document readable to later rules', async () => {
  const { document, messages } = await run([
    { rule: 'deleteDocument' },
    { rule: 'showNotification', message: '{{F["title"]}} is gone', level: 'warning' },
  ]);
  expect(document).toBeUndefined();
  expect(messages).toEqual([{ kind: 'notification', level: 'warning', message: 'Pumps is gone' }]);
});

test('Create Document derives its id from the command, and later queries find it', async () => {
  const { title, world } = await run([
    {
      rule: 'createDocument',
      type: 'stock',
      fields: { count: 1, order: 'DOC["_id"]' },
      as: 'made',
    },
    { rule: 'query', type: 'stock', filter: 'count < 10', sort: 'count', as: 'low' },
    setTitle('COUNT(V["low"]) & " " & (V["low"][0]["_id"] = V["made"]["_id"])'),
  ]);
  expect(title).toBe('2 true');
  expect(world.documents.get('c4-0001').fields.order).toBe('o');
});

test('Update Documents reads the running document as F and the changed one as ITEM', async () => {
  const fields = { count: 'ITEM.F["count"] - F["amount"]' };
  const { counts } = await run([
    { rule: 'updateDocuments', type: 'stock', filter: 'item = {{F["title"]}}', fields },
  ]);
  expect(counts).toEqual([20, 4]);
});

test('Delete Documents takes its documents out of later queries', async () => {
  const { counts, title } = await run([
    { rule: 'deleteDocuments', type: 'stock', filter: 'count > 10' },
    { rule: 'query', type: 'stock', limit: 1, as: 'first' },
    setTitle('V["first"][0].F["item"]'),
  ]);
  expect([counts, title]).toEqual([[4], 'Valves']);
});

test('If takes one branch, and variables outlive it', async () => {
  const set = (value) => [{ rule: 'setVariable', name: 'size', value }];
  const { title } = await run([
    { rule: 'if', condition: 'F["amount"] > 50', then: set('"large"'), else: set('"small"') },
    setTitle('V["size"]'),
  ]);
  expect(title).toBe('small');
});

test('Terminate with success keeps the writes and makes no transition', async () => {
  const stop = { rule: 'terminate', outcome: 'success' };
  const { state, document } = await run([setTitle('"a"'), stop, setTitle('"b"')]);
  expect([state, document.status, document.fields.title]).toEqual(['applied', 'draft', 'a']);
});

test('a silent Terminate keeps its message for admins', async () => {
  const { problem } = await run([{ rule: 'terminate', message: 'Blacklisted', silent: true }]);
  expect(problem).toEqual({
    code: 'failed',
    message: 'The action was stopped.',
    detail: 'Blacklisted',
  });
});

test.each([
  [undefined, 'refused'],
  [{ confirm: false }, 'refused'],
  [{ confirm: true }, 'applied'],
])('Confirm Dialog with the answers %j is %s', async (answers, expected) => {
  const ask = { rule: 'confirmDialog', message: 'Send {{F["amount"]}}?' };
  const { state, problem, title } = await run([setTitle('"a"'), ask], { answers });
  expect([state, title]).toEqual([expected, expected === 'applied' ? 'a' : 'Pumps']);
  expect(problem?.question.message).toBe(expected === 'applied' ? undefined : 'Send 10.00?');
});

test('Go to URL escapes the values in an address', async () => {
  const rule = { rule: 'goToUrl', url: 'https://example.com/?q={{F["title"]}}' };
  const { messages } = await run([rule], { fields: { title: 'a&b' } });
  expect(messages).toEqual([{ kind: 'url', url: 'https://example.com/?q=a%26b' }]);
});

test.each(['javascript:alert(1)', '//example.com', '/\\example.com'])(
  'Go to URL refuses %s',
  async (title) => {
    const { state } = await run([{ rule: 'goToUrl', url: '{{F["title"]}}' }], {
      fields: { title },
    });
    expect(state).toBe('failed');
  },
);

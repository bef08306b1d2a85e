import { describe, expect, test } from 'vitest';
import { admin, ann, bob, mia, withOrder } from './testing/world';

const retitle = { rule: 'setField', field: 'title', value: '"Changed"' };
const fail = { rule: 'terminate', message: 'No.' };
const errorStatus = 'broken';

describe('a user action', () => {
  test('commits its edits, its rules and its transition as one version', async () => {
    const world = await withOrder([retitle], { action: { success: true } });
    const { state, document, messages } = await world.act(ann, 'o', 'send', {
      fields: { amount: '12.5' },
    });
    expect(state).toBe('applied');
    expect(document).toMatchObject({ status: 'sent', version: 2 });
    expect(document.fields).toMatchObject({ title: 'Changed', amount: '12.50' });
    expect(messages).toEqual([{ kind: 'notification', level: 'success', message: 'Send: done.' }]);
  });

  test('without a target or a change makes no version', async () => {
    const world = await withOrder([], { action: { to: undefined } });
    expect(await world.act(ann, 'o', 'send')).toMatchObject({ state: 'applied', writes: [] });
  });

  test.each([
    ['America/Chicago', '2027-04-03', '2027-04-03T05:00:00.000Z'],
    ['Asia/Tokyo', '2027-04-04', '2027-04-03T15:00:00.000Z'],
  ])('turns moments into dates and back in its own zone, %s', async (timezone, day, start) => {
    const fields = [
      { name: 'day', type: 'date' },
      { name: 'start', type: 'datetime' },
    ];
    const rules = [
      { rule: 'setField', field: 'day', value: 'NOW()' },
      { rule: 'setField', field: 'start', value: 'TODAY()' },
    ];
    const world = await withOrder(rules, { action: { timezone }, type: { fields } });
    expect((await world.act(ann, 'o', 'send')).document.fields).toMatchObject({ day, start });
  });

  test('is granted for each source status by itself', async () => {
    const from = { draft: ['owner'], sent: ['manager'] };
    const world = await withOrder([], { action: { from } });
    expect((await world.act(mia, 'o', 'send')).problem.code).toBe('forbidden');
    expect((await world.act(ann, 'o', 'send')).state).toBe('applied');
    expect((await world.act(ann, 'o', 'send')).problem.code).toBe('forbidden');
    expect((await world.act(mia, 'o', 'send')).state).toBe('applied');
  });

  test('binds admins to its source statuses and its condition', async () => {
    const action = { condition: 'F["amount"] > 10', conditionMessage: '{{F["amount"]}} is low' };
    const world = await withOrder([], { action });
    expect((await world.act(admin, 'o', 'send')).problem).toEqual({
      code: 'condition',
      message: '10.00 is low',
    });
    expect((await world.act(admin, 'o', 'send', { fields: { amount: 11 } })).state).toBe('applied');
    expect((await world.act(admin, 'o', 'send')).problem.code).toBe('wrong_status');
  });

  test.each([
    ['forbidden', mia, {}],
    ['not_found', bob, {}],
    ['invalid', ann, { fields: { amount: 'much' } }],
    ['invalid', ann, { fields: { code: null } }],
    ['condition', ann, { fields: { amount: 500 } }],
  ])('refused as %s changes nothing, and sets no error status', async (code, user, more) => {
    const world = await withOrder([{ rule: 'saveDocument' }, retitle], {
      action: { errorStatus, condition: 'F["amount"] < 100' },
      type: { fields: [{ name: 'code', type: 'text', required: true, default: '"A"' }] },
    });
    const outcome = await world.act(user, 'o', 'send', more);
    expect(outcome).toMatchObject({ state: 'refused', problem: { code }, writes: [] });
  });
});

describe('a failing action', () => {
  const note = { name: 'note', fields: [{ name: 'text', type: 'text' }] };
  const rules = [retitle, { rule: 'createDocument', type: 'note' }, fail];

  test('drops all that it wrote, and then sets its error status', async () => {
    const world = await withOrder(rules, { action: { errorStatus }, others: [note] });
    const { state, problem, document } = await world.act(ann, 'o', 'send', {
      fields: { amount: 5 },
    });
    expect({ state, ...problem }).toMatchObject({
      state: 'failed',
      code: 'failed',
      message: 'No.',
    });
    expect(document).toMatchObject({
      status: 'broken',
      fields: { title: 'Pumps', amount: '10.00' },
    });
    expect(world.all('note')).toEqual([]);
  });

  test('that is not transactional keeps what its rules wrote, but not unsaved edits', async () => {
    const world = await withOrder(rules, { action: { transactional: false }, others: [note] });
    const { document } = await world.act(ann, 'o', 'send', { fields: { amount: 5 } });
    expect(document).toMatchObject({
      status: 'draft',
      fields: { title: 'Changed', amount: '10.00' },
    });
    expect(world.all('note')).toHaveLength(1);
  });

  test('that is not transactional keeps edits that Save Document saved', async () => {
    const action = { transactional: false };
    const world = await withOrder([{ rule: 'saveDocument' }, fail], { action });
    const { document } = await world.act(ann, 'o', 'send', { fields: { amount: 5 } });
    expect(document.fields.amount).toBe('5.00');
  });

  test('fails when a rule sets a value that the field does not take', async () => {
    const world = await withOrder([{ rule: 'setField', field: 'count', value: 9 }], {
      action: { errorStatus },
      type: { fields: [{ name: 'count', type: 'integer', max: 5 }] },
    });
    const { problem, document } = await world.act(ann, 'o', 'send');
    expect(problem).toMatchObject({ code: 'failed', message: 'Count must be at most 5.' });
    expect(document.status).toBe('broken');
  });

  test('reaches its error status past a veto', async () => {
    const frozen = { name: 'frozen', on: ['update'], vetoable: true, rules: [{ rule: 'veto' }] };
    const world = await withOrder([], { action: { errorStatus }, type: { triggers: [frozen] } });
    const { problem, document } = await world.act(ann, 'o', 'send');
    expect([problem.code, document.status]).toEqual(['vetoed', 'broken']);
  });

  test('G12: stops at the limit on steps', async () => {
    const world = await withOrder([retitle, retitle, retitle, retitle]);
    world.limits = { ...world.limits, ruleSteps: 3 };
    expect((await world.act(ann, 'o', 'send')).problem.message).toMatch(/limit of 3 steps/);
  });
});

describe('G9: an action with a target', () => {
  const seen = { seenVersion: 1, device: 'tablet' };

  test('is refused, with what changed, if someone else changed a visible field', async () => {
    const world = await withOrder();
    await world.edit(mia, 'o', { amount: 99 });
    const { problem } = await world.act(ann, 'o', 'send', seen);
    expect(problem.code).toBe('stale');
    expect(problem.changes).toEqual([{ field: 'amount', old: '10.00', new: '99.00', by: 'mia' }]);
  });

  test('is refused if its own edit clashes with a value that the form never showed', async () => {
    const world = await withOrder();
    await world.edit(mia, 'o', { amount: 99 });
    const edits = { fields: { amount: 20 }, base: { amount: '10.00' } };
    const { problem } = await world.act(ann, 'o', 'send', { ...seen, ...edits, seenVersion: 2 });
    expect(problem).toMatchObject({ code: 'stale', changes: [{ new: '99.00', by: 'mia' }] });
  });

  test("is refused after the same user's change on another device", async () => {
    const world = await withOrder();
    await world.edit(ann, 'o', { amount: 99 }, { device: 'phone' });
    expect((await world.act(ann, 'o', 'send', seen)).problem.code).toBe('stale');
  });

  test.each([
    ['a hidden field', mia, { margin: 1 }, undefined],
    ['an ignored field', mia, { title: 'Valves' }, undefined],
    ["this device's own edit", ann, { amount: 99 }, 'tablet'],
  ])('goes through after %s', async (_name, user, fields, device) => {
    const world = await withOrder([], { action: { ignoreChanges: ['title'] } });
    await world.edit(user, 'o', fields, { device });
    expect((await world.act(ann, 'o', 'send', seen)).state).toBe('applied');
  });
});

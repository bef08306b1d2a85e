import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turns } from './turns';

test('G12: a client waits only for itself, in order, and is refused past the limit', async () => {
  const turns = new Turns(4, 2);
  const started = [];
  const enter = (name, weight) => turns.enter('ann', weight).finally(() => started.push(name));
  const leaveFirst = await enter('first', 1);
  const [heavy, light] = [enter('heavy', 4), enter('light', 1)];
  await expect(turns.enter('ann')).rejects.toThrow('At most 2 of your requests');
  expect(await turns.take('bob', async () => 'done')).toBe('done');
  expect(started).toEqual(['first']);

  leaveFirst();
  const leaveHeavy = await heavy;
  await nextTurn();
  expect(started).toEqual(['first', 'heavy']);
  leaveHeavy();
  await light;
  expect(started).toEqual(['first', 'heavy', 'light']);
});

import { beforeAll, expect, test } from 'vitest';
import { bundleVictim, openScene } from './testing/crash';

const METERS = 300;
const DAY = 86_400_000;

/** Each night every meter is read. Three of them call the bank, and one is broken. */
function appFor(bank) {
  const rules = [
    { rule: 'setField', field: 'count', value: 'F["count"] + 1' },
    { rule: 'restCall', when: 'MOD(F["n"], 100) = 50', url: `${bank}/{{F["n"]}}` },
    { rule: 'terminate', when: 'F["n"] = 200', message: 'It is stuck.' },
  ];
  const meter = {
    name: 'meter',
    fields: [
      { name: 'n', type: 'integer' },
      { name: 'count', type: 'integer', default: 0 },
    ],
    actions: [{ name: 'read', kind: 'scheduled', schedule: { daily: '02:00' }, rules }],
  };
  return { format: 1, types: [meter] };
}

const KILLS = [
  { before: 1 },
  { after: 1 },
  { after: 1 },
  { before: 3 },
  { during: '/150' },
  { after: 3 },
  { during: '/250' },
];

beforeAll(bundleVictim);

test('G10: a scheduled action that is killed again and again does each document once', async () => {
  const { server, clock, crash, rows, keysSentTo } = await openScene(appFor);
  for (let n = 0; n < METERS; n += 1) await server.admin.create('meter', { n });
  await server.stop();
  clock.now += DAY;

  const reached = [];
  for (const kill of KILLS) {
    expect(await crash(kill)).toBe(true);
    const [run] = rows('SELECT progress FROM runs');
    const done = JSON.parse(run?.progress ?? null)?.done ?? 0;
    const read = rows("SELECT 1 FROM documents WHERE fields -> 'count' <> '0'").length;
    expect(read, 'its progress and its documents agree').toBe(done);
    reached.push(run ? read : 'unclaimed');
  }
  expect(reached.slice(0, 2)).toEqual(['unclaimed', 0]);
  expect(reached).toEqual(expect.arrayContaining([150, 249]));

  await server.start();
  await server.settle();
  const meters = (await server.admin.list('meter')).map(({ fields }) => fields);
  expect(meters).toHaveLength(METERS);
  expect(meters.filter(({ count }) => count !== 1)).toEqual([{ n: 200, count: 0 }]);
  expect((await server.admin.call('GET', '/runs')).runs).toMatchObject([
    { state: 'error', error: { message: 'It is stuck.' }, progress: { done: 299, refused: 1 } },
  ]);

  const keys = ['/50', '/150', '/250'].map(keysSentTo);
  expect(keys.map((sent) => new Set(sent).size)).toEqual([1, 1, 1]);
  expect(new Set(keys.flat()).size).toBe(3);
  expect(keys[2]).toHaveLength(2);
});

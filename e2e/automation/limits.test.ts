import { expect, onTestFinished, test, vi } from 'vitest';
import { openYard, writeNote } from '../../server/queue/testing/yard';
import * as queries from '../../server/store/queries';
import { pathOf } from '../../server/testing/client';

const times = (count, ...rules) => ({
  rule: 'loop',
  over: `SPLIT(REPEAT("x,", ${count - 1}) & "x", ",")`,
  rules,
});
const findJobs = { rule: 'query', type: 'job', as: 'jobs' };

/** `go` runs the rules as an action of one of ten jobs, and gives its error. */
async function open(rules, limits = {}) {
  const actions = [{ name: 'go', from: { open: [] }, rules }];
  const yard = await openYard(
    { job: { actions }, processes: [{ name: 'go', rules }, { name: 'idle' }] },
    { limits },
  );
  const { admin } = yard;
  const [job] = await Promise.all(Array.from({ length: 10 }, () => admin.create('job')));
  const go = async () => (await admin.send('POST', `${pathOf(job)}/actions/go`)).body.error;
  return { ...yard, go };
}

test('G12: the server reads and writes while rules spin up to their limit on steps', async () => {
  const { admin, start, detail, notes } = await open([
    writeNote('"undone"'),
    times(2_000, times(2_000)),
  ]);
  const run = await start('go');
  await admin.read(await admin.create('job'));
  expect((await detail(run)).state).toBe('sent');

  expect(await notes()).toEqual([]);
  expect((await detail(run)).error.message).toBe('The rules passed the limit of 1000000 steps.');
});

test('G12: a few slow steps hold up the server no more than many quick ones', async () => {
  const { admin, go } = await open([times(400, findJobs)]);
  const { queryPage } = queries;
  const { now } = performance;
  let made = 0;
  let meanwhile;
  // By the server's stopwatch, each query takes a second.
  vi.spyOn(performance, 'now').mockImplementation(() => now.call(performance) + made * 1_000);
  vi.spyOn(queries, 'queryPage').mockImplementation((...query) => {
    made += 1;
    meanwhile ??= admin.create('note').then(() => made);
    return queryPage(...query);
  });
  onTestFinished(() => vi.restoreAllMocks());

  expect(await go()).toBeUndefined();
  expect(await meanwhile).toBeLessThan(400);
});

test.each([
  ['what one query finds', [findJobs], { queryResults: 9 }, /limit of 9 documents/],
  ['what many queries find', [times(20, findJobs)], { ruleSteps: 200 }, /limit of 200 steps/],
  [
    'the runs that one action queues',
    [times(6, { rule: 'runProcess', process: 'idle' })],
    { runsCaused: 5 },
    /at most 5 runs/,
  ],
  [
    'a document that rules fill',
    [writeNote('REPEAT("x", 900)')],
    { documentBytes: 800 },
    /at most 800 bytes/,
  ],
])(
  'G12: there is a limit to %s, and nothing of the run stands',
  async (_name, rules, limits, cause) => {
    const { go, notes, runs } = await open([writeNote('"undone"'), ...rules], limits);
    expect((await go())?.message).toMatch(cause);
    expect([await notes(), await runs()]).toEqual([[], []]);
  },
);

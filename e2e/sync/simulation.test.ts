import { expect, test } from 'vitest';
import { isOnPostgres } from '../../server/store/testing/chosen';
import { simulate } from './simulation/run';
import { seedsFor } from './simulation/seeds';

const seeds = seedsFor(6);

/** What even the quietest seed does. */
const IN_EACH = { applied: 20, deltas: 50, removals: 1, restarts: 1, reconfigurations: 1 };

/** What a seed does on average, with room to spare. */
const ON_AVERAGE = { refused: 5, failed: 1, clashes: 1, settled: 5, comments: 2, duplicates: 1 };
const IN_THE_QUEUE = {
  change: 50,
  tallied: 2,
  botched: 1,
  swept: 5,
  pendingAtStop: 5,
  sentAtStop: 0.3,
};

const totals = {};

test.each(seeds)('G1 G2 G3 G6 G7 G8 G9 G10: seed %i breaks no guarantee', async (seed) => {
  const { violations, counts } = await simulate(seed);
  expect(violations).toEqual([]);
  for (const [name, least] of Object.entries(IN_EACH)) {
    expect(counts[name], name).toBeGreaterThanOrEqual(least);
  }
  for (const [name, count] of Object.entries(counts)) totals[name] = (totals[name] ?? 0) + count;
});

// On PostgreSQL a seed does not fix the timing, and so not what a run meets.
test.skipIf(process.env.DOCKET_SEED || isOnPostgres)(
  'the seeds between them met every kind of trouble',
  () => {
    for (const [name, least] of Object.entries({ ...ON_AVERAGE, ...IN_THE_QUEUE })) {
      expect(totals[name], name).toBeGreaterThanOrEqual(least * seeds.length);
    }
  },
);

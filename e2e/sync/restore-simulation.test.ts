import { expect, test } from 'vitest';
import { simulateRestore } from './simulation/restore';
import { seedsFor } from './simulation/seeds';

const seeds = seedsFor(3);
let waited = 0;

test.each(seeds)('G2 G11: seed %i, devices give back all that a restore took', async (seed) => {
  const { violations, counts } = await simulateRestore(seed, { isExact: true });
  expect(violations).toEqual([]);
  expect(counts.lost).toBeGreaterThan(10);
  waited += counts.waited;
});

test.each(seeds)('G1 G11: seed %i, what cannot be replayed is in an inbox', async (seed) => {
  const { violations, counts } = await simulateRestore(seed, { isExact: false });
  expect(violations).toEqual([]);
  expect(counts.lost).toBeGreaterThan(5);
});

test.skipIf(process.env.DOCKET_SEED)('some commands came back too early', () => {
  expect(waited).toBeGreaterThan(seeds.length);
});

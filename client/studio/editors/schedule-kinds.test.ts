import { expect, test } from 'vitest';
import { schedule } from '#shared/model/schedule';
import { durationParts } from './schedule-kinds';

test.each(['1.5', '-2', ''])('"%s" hours stays in its box, as a fault', (amount) => {
  const every = `PT${amount}H`;
  expect(durationParts(every)).toEqual({ amount, unit: 'PT#H' });
  expect(schedule.safeParse({ every }).success).toBe(false);
});

test('a duration of several units has no parts', () => {
  expect(durationParts('PT1H30M')).toBeUndefined();
  expect(durationParts('P1DT2H')).toBeUndefined();
});

import { expect, test } from 'vitest';
import { schedule } from '#shared/model/schedule';
import { durationParts } from './schedule-kinds';

test.each(['1.5', '-2', ''])(
  '"%s" hours stays in its box, and a whole number is asked for',
  (amount) => {
    const every = `PT${amount}H`;
    expect(durationParts(every)).toEqual({ amount, unit: 'PT#H' });
    for (const given of [{ every }, { after: every }, { field: 'due', before: every }]) {
      expect(schedule.safeParse(given).error?.issues[0].message).toMatch(
        /^Expected a whole number/,
      );
    }
  },
);

test('what is no duration at all is shown the form of one', () => {
  const { error } = schedule.safeParse({ every: '90 minutes' });
  expect(error?.issues[0].message).toBe('Expected a duration, such as PT45M or P3D');
});

test('a duration of several units has no parts', () => {
  expect(durationParts('PT1H30M')).toBeUndefined();
  expect(durationParts('P1DT2H')).toBeUndefined();
});

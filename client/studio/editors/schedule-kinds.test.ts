import { expect, test } from 'vitest';
import { reviewDraft } from '#shared/draft/review';
import { durationParts } from './schedule-kinds';

function faultOf(schedule) {
  const actions = [{ name: 'remind', kind: 'scheduled', schedule }];
  return reviewDraft({ format: 1, types: [{ name: 'job', actions }] }).faults[0].message;
}

test.each(['1.5', '-2', ''])(
  '"%s" hours stays in its box, and must be a whole number',
  (amount) => {
    const every = `PT${amount}H`;
    expect(durationParts(every)).toEqual({ amount, unit: 'PT#H' });
    for (const schedule of [{ every }, { after: every }]) {
      expect(faultOf(schedule)).toMatch(/^Expected a whole number/);
    }
  },
);

test('what is no duration at all is shown the form of one', () => {
  expect(faultOf({ every: '90 minutes' })).toBe('Expected a duration, such as PT45M or P3D');
});

test('a duration of several units has no parts', () => {
  expect(durationParts('PT1H30M')).toBeUndefined();
  expect(durationParts('P1DT2H')).toBeUndefined();
});

import * as z from 'zod';

const duration = z.iso.duration('Expected a duration, such as PT45M or P3D');

export const schedule = z.union(
  [z.strictObject({ cron: z.string() }), z.strictObject({ every: duration })],
  'Expected { "cron": … } or { "every": … }',
);

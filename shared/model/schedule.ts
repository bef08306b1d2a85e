import * as z from 'zod';

/** A duration in one unit, as the studio writes it, with whatever was typed as the amount. */
const ONE_UNIT = /^(PT[-\d.,e]*[MH]|P[-\d.,e]*[DWM])$/;

const duration = z.iso.duration({
  error: ({ input }) =>
    ONE_UNIT.test(String(input))
      ? 'Expected a whole number, such as 90 minutes for an hour and a half'
      : 'Expected a duration, such as PT45M or P3D',
});
const time = z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'Expected a time, such as 02:30');
const at = time.default('00:00');

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

const RECURRENCES = [
  z.strictObject({ cron: z.string().max(200) }),
  z.strictObject({ every: duration }),
  z.strictObject({ daily: time }),
  z.strictObject({ weekly: z.array(z.enum(WEEKDAYS)).min(1), at }),
  /** Here and below, a day that a month lacks stands for its last. */
  z.strictObject({ monthly: z.int().min(1).max(31), at }),
  z.strictObject({
    yearly: z.string().regex(/^\d\d-\d\d$/, 'Expected a month and a day, such as 12-31'),
    at,
  }),
] as const;

/** Counts from a date field, or without one from when the document entered its status. */
const timer = z.strictObject({
  field: z.string().optional(),
  before: duration.optional(),
  after: duration.optional(),
});

const EXPECTED =
  'Expected { "cron": "30 2 * * *" }, { "every": "PT45M" }, { "daily": "02:30" }, or with "at" one of "weekly": ["mon"], "monthly": 1 and "yearly": "12-31"';

export const recurrence = z.union(RECURRENCES, EXPECTED);

export const schedule = z.union([...RECURRENCES, timer], {
  error: ({ errors }) =>
    slipIn(errors) ??
    `${EXPECTED}; or a timer, such as { "after": "PT48H" } or { "field": "due", "before": "P3D" }`,
});

/** The fault of the kind of schedule that has the right keys, and only a value in the wrong form. */
function slipIn(faultsByKind: readonly z.core.$ZodIssue[][]): string | undefined {
  const faults = faultsByKind.find((all) => all.every(({ code }) => code === 'invalid_format'));
  return faults?.[0]?.message;
}

export type Recurrence = z.output<typeof recurrence>;
export type Timer = z.output<typeof timer>;
export type Schedule = Recurrence | Timer;

export function isTimer(given: Schedule): given is Timer {
  return Object.keys(given).every((key) => key in timer.shape);
}

/** A schedule, as admins see it. */
export interface ScheduleSummary {
  readonly kind: 'action' | 'process' | 'crawl';
  /** The same as that of its runs. */
  readonly name: string;
  readonly label: string;
  readonly schedule: Schedule;
  readonly timezone: string;
  readonly active: boolean;
  /** For a timer, when the first few documents are due. */
  readonly next: readonly string[];
}

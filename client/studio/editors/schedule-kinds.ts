import type { JsonObject } from '#shared/draft/cells';
import type { DocumentType } from '#shared/model/app';
import { isRecord, type Document, type Json } from '#shared/model/document';
import { isTimer, schedule as scheduleSchema } from '#shared/model/schedule';
import { checkSchedule } from '#shared/publish/check-schedule';
import type { Checker } from '#shared/publish/checker';
import { dueTime } from '#shared/schedules/timers';
import { nextTimes } from '#shared/schedules/times';

interface Kind {
  readonly label: string;
  readonly blank: JsonObject;
  readonly isTimer?: boolean;
}

const RUNS_SHOWN = 4;

/** Each under the key by which a schedule is known to be of that kind. */
export const KINDS: Readonly<Record<string, Kind>> = {
  every: { label: 'At an interval', blank: { every: 'PT1H' } },
  daily: { label: 'Daily', blank: { daily: '08:00' } },
  weekly: { label: 'Weekly', blank: { weekly: ['mon'], at: '08:00' } },
  monthly: { label: 'Monthly', blank: { monthly: 1, at: '08:00' } },
  yearly: { label: 'Yearly', blank: { yearly: '01-01', at: '08:00' } },
  cron: { label: 'By a cron pattern', blank: { cron: '0 8 * * 1-5' } },
  field: {
    label: 'Before or after a date field',
    blank: { field: '', before: 'P1D' },
    isTimer: true,
  },
  after: { label: 'After a time in a status', blank: { after: 'P2D' }, isTimer: true },
};

export function kindOf(schedule: Json | undefined): string {
  return Object.keys(KINDS).find((key) => isRecord(schedule) && key in schedule) ?? '';
}

/** Labels by the form of a duration, with # for the amount. */
export const UNITS: Readonly<Record<string, string>> = /* text */ {
  'PT#M': 'minutes',
  'PT#H': 'hours',
  'P#D': 'days',
  'P#W': 'weeks',
  'P#M': 'months',
};

/** Undefined for a duration of several units. The amount is as typed, so that its fault shows. */
export function durationParts(duration: string): { amount: string; unit: string } | undefined {
  const [, start, amount = '', end] = /^(PT?)([^A-Z]*)([A-Z])$/.exec(duration) ?? [];
  const unit = `${start}#${end}`;
  return unit in UNITS ? { amount, unit } : undefined;
}

interface Outlook {
  readonly checker: Checker;
  readonly type?: DocumentType;
  /** For a timer, the documents that are in a status from which it starts. */
  readonly documents: readonly Document[];
  readonly timezone: string;
  readonly now: number;
}

/** Undefined while the schedule has a fault. */
export function nextRuns(given: Json | undefined, outlook: Outlook): number[] | undefined {
  const { checker, type, documents, timezone, now } = outlook;
  const { data: schedule } = scheduleSchema.safeParse(given);
  checkSchedule(schedule, checker, type);
  if (!schedule || checker.faults.length > 0) return undefined;
  if (!isTimer(schedule)) return nextTimes({ schedule, timezone, start: now }, now, RUNS_SHOWN);

  const times = documents.flatMap(({ statusAt, fields }) => {
    const basis = schedule.field === undefined ? statusAt : fields[schedule.field];
    return (typeof basis === 'string' ? dueTime(schedule, basis, timezone) : null) ?? [];
  });
  return [...new Set(times)]
    .filter((time) => time > now)
    .sort((a, b) => a - b)
    .slice(0, RUNS_SHOWN);
}

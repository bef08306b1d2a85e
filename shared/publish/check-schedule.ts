import { Cron } from 'croner';
import { DAY } from '../expressions/dates';
import type { DocumentType } from '../model/app';
import { isTimer, type Recurrence, type Schedule, type Timer } from '../model/schedule';
import { usualLength } from '../schedules/durations';
import { SHORTEST_INTERVAL } from '../schedules/scheduled';
import { CRON_OPTIONS, nextTimes } from '../schedules/times';
import type { Checker } from './checker';

const LONGEST_YEARS = 100;

/** `type` is that of the action. A process has none, and so no timer. */
export function checkSchedule(
  schedule: Schedule | undefined,
  checker: Checker,
  type?: DocumentType,
): void {
  if (!schedule) return;
  if (!isTimer(schedule)) checkRecurrence(schedule, checker);
  else if (type) checkTimer(schedule, type, checker);
}

function checkRecurrence(schedule: Recurrence, checker: Checker): void {
  if ('every' in schedule) {
    return checkDuration(schedule.every, SHORTEST_INTERVAL, checker.at('every'));
  }
  const fault = 'cron' in schedule && faultInCron(schedule.cron);
  if (fault) checker.at('cron').report(fault);
  else if (!everComes(schedule)) checker.report('This never comes round: there is no such day');
}

export function faultInCron(cron: string): string | undefined {
  const expected = 'Expected minute, hour, day, month and weekday, such as "30 2 * * *"';
  // Croner would take text with a colon for a single date.
  if (cron.includes(':')) return expected;
  const result = Cron.validate(cron, CRON_OPTIONS);
  if (result.valid) return undefined;
  return result.field ? result.message.replace('CronPattern: ', '') : expected;
}

/** A pattern names no year, so one that comes round after 1970 always will again. */
function everComes(schedule: Recurrence): boolean {
  try {
    return nextTimes({ schedule, timezone: 'UTC', start: 0 }, 0, 1).length > 0;
  } catch {
    return false;
  }
}

function checkTimer({ field, before, after }: Timer, type: DocumentType, checker: Checker): void {
  const dates = [...type.fields.values()].filter(
    (it) => it.kind === 'date' || it.kind === 'datetime',
  );
  checker.at('field').knows(
    'date field',
    field,
    dates.map(({ name }) => name),
  );
  if (before && after) checker.report('Give "before" or "after", not both');
  else if (field === undefined && !after) checker.report('A timer needs "after", or a "field"');
  if (before) checkDuration(before, 0, checker.at('before'));
  if (after) checkDuration(after, field ? 0 : SHORTEST_INTERVAL, checker.at('after'));
}

function checkDuration(duration: string, shortest: number, checker: Checker): void {
  const length = lengthOf(duration);
  if (length < shortest) checker.report('This must be at least a second, which is PT1S');
  if (length > LONGEST_YEARS * 366 * DAY) {
    checker.report(`This may be at most ${LONGEST_YEARS} years`);
  }
}

function lengthOf(duration: string): number {
  try {
    return usualLength(duration);
  } catch {
    return Infinity;
  }
}

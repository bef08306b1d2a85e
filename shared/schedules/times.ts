import { Cron } from 'croner';
import type { Recurrence } from '../model/schedule';
import { shift, usualLength } from './durations';

/** A recurrence, with all else that its times follow from. Instants are in milliseconds. */
export interface Series {
  readonly schedule: Recurrence;
  readonly timezone: string;
  /** What `every` counts from. */
  readonly start: number;
}

export const CRON_OPTIONS = {
  mode: '5-or-6-parts',
  // Each time of day that is spelled out runs once on the day of a clock change.
  fixedTimeRule: 'no-wildcard',
} as const;

/** The first `count` times after an instant, or as many as there are up to `until`. */
export function nextTimes(
  series: Series,
  after: number,
  count: number,
  until = Infinity,
): number[] {
  const following = stepperOf(series);
  const times: number[] = [];
  while (times.length < count) {
    const time = following(times.at(-1) ?? after);
    if (time === Infinity || time > until) break;
    times.push(time);
  }
  return times;
}

function stepperOf({ schedule, timezone, start }: Series): (after: number) => number {
  if ('every' in schedule) {
    const length = usualLength(schedule.every);
    // Always from the start, or one short month or skipped hour would move all later times.
    const nth = (count: number): number => shift(start, schedule.every, count, timezone);
    return (after) => {
      let count = Math.max(1, Math.floor((after - start) / length) - 1);
      while (nth(count) <= after) count += 1;
      return nth(count);
    };
  }
  const crons = patternsOf(schedule).map((it) => new Cron(it, { ...CRON_OPTIONS, timezone }));
  return (after) =>
    Math.min(...crons.map((cron) => cron.nextRun(new Date(after))?.getTime() ?? Infinity));
}

function patternsOf(schedule: Exclude<Recurrence, { every: string }>): string[] {
  if ('cron' in schedule) return [schedule.cron];
  const [hour, minute] = ('daily' in schedule ? schedule.daily : schedule.at).split(':');
  return daysOf(schedule).map((days) => `${Number(minute)} ${Number(hour)} ${days}`);
}

/** The last three parts of each pattern: day, month and weekday. */
function daysOf(schedule: Recurrence): string[] {
  if ('weekly' in schedule) return [`* * ${schedule.weekly.join()}`];
  if ('yearly' in schedule) {
    const [month, day] = schedule.yearly.split('-').map(Number);
    return [schedule.yearly === '02-29' ? 'L 2 *' : `${day} ${month} *`];
  }
  if (!('monthly' in schedule)) return ['* * *'];
  const day = schedule.monthly;
  if (day === 31) return ['L * *'];
  return day > 28 ? [`${day} * *`, 'L 2 *'] : [`${day} * *`];
}

import { labelOf } from '#shared/model/names';
import type { Progress, RunState, RunSummary } from '#shared/model/run';
import { isTimer, type Schedule } from '#shared/model/schedule';
import { unitsOf } from '#shared/schedules/units';
import { formatCount, formatUnit } from '../../language/format';
import { locale } from '../../language/language';
import type { Tone } from '../../ui/tone';
import { describeCrawl } from './crawl-words';

export const RUN_LOOKS: Record<RunState, { label: string; tone: Tone }> = {
  pending: { label: 'Pending', tone: 'amber' },
  sent: { label: 'Running', tone: 'blue' },
  completed: { label: 'Completed', tone: 'green' },
  error: { label: 'Failed', tone: 'red' },
  cancelled: { label: 'Cancelled', tone: 'grey' },
};

export const RUN_KIND_LABELS: Record<RunSummary['kind'], string> = {
  action: 'Action',
  trigger: 'Trigger',
  process: 'Process',
  crawl: 'Crawl',
  delivery: 'Delivery',
};

export function describeProgress({ done, refused, skipped, total, crawl }: Progress): string {
  if (crawl) return describeCrawl(crawl);
  const counts = [
    `${formatCount(done)} done`,
    refused > 0 && `${formatCount(refused)} refused`,
    skipped > 0 && `${formatCount(skipped)} skipped`,
  ];
  const text = counts.filter(Boolean).join(', ');
  return total === undefined ? text : `${text} of ${formatCount(total)}`;
}

export function timeTaken({ startedAt, finishedAt }: RunSummary): string | undefined {
  if (!startedAt || !finishedAt) return undefined;
  const milliseconds = Date.parse(finishedAt) - Date.parse(startedAt);
  return milliseconds < 1000
    ? `${milliseconds} ms`
    : `${formatCount(Math.round(milliseconds / 100) / 10)} s`;
}

/** `P1DT12H` becomes "1 day 12 hours". */
function describeDuration(duration: string): string {
  return unitsOf(duration)
    .map(({ count, unit }) => formatUnit(count, unit))
    .join(' ');
}

export const WEEKDAY_LABELS = {
  mon: 'Mon',
  tue: 'Tue',
  wed: 'Wed',
  thu: 'Thu',
  fri: 'Fri',
  sat: 'Sat',
  sun: 'Sun',
};

const daysOfYear = new Intl.DateTimeFormat(locale, {
  month: 'long',
  day: 'numeric',
  timeZone: 'UTC',
});

export function describeSchedule(schedule: Schedule): string {
  if (isTimer(schedule)) {
    const basis = schedule.field ? labelOf({ name: schedule.field }) : 'entering its status';
    if (schedule.before) return `${describeDuration(schedule.before)} before ${basis}`;
    return schedule.after ? `${describeDuration(schedule.after)} after ${basis}` : `On ${basis}`;
  }
  if ('cron' in schedule) return `Cron ${schedule.cron}`;
  if ('every' in schedule) return `Every ${describeDuration(schedule.every)}`;
  if ('daily' in schedule) return `Daily at ${schedule.daily}`;
  if ('monthly' in schedule) return `Monthly on day ${schedule.monthly} at ${schedule.at}`;
  if ('weekly' in schedule) {
    return `Every ${schedule.weekly.map((day) => WEEKDAY_LABELS[day]).join(', ')} at ${schedule.at}`;
  }
  // In a leap year, so that every day exists.
  return `Yearly on ${daysOfYear.format(Date.parse(`2000-${schedule.yearly}`))} at ${schedule.at}`;
}

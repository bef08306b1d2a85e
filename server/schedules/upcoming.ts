import type { App } from '#shared/model/app';
import { byName } from '#shared/model/names';
import { isTimer, type ScheduleSummary } from '#shared/model/schedule';
import { scheduledIn, type Scheduled } from '#shared/schedules/scheduled';
import { nextTimes } from '#shared/schedules/times';
import type { Connection } from '../store/database';
import { allSchedules } from '../store/schedules';
import { firstTimers } from '../store/timers';

/** Every schedule, with its next `count` times. */
export async function upcoming(
  sql: Connection,
  app: App,
  count: number,
): Promise<ScheduleSummary[]> {
  const records = byName(await allSchedules(sql));

  async function timesOf({ name, schedule, timezone, active }: Scheduled): Promise<number[]> {
    if (!active) return [];
    if (isTimer(schedule)) return (await firstTimers(sql, name, count)).map(({ due }) => due);
    const record = records.get(name);
    return record
      ? nextTimes({ schedule, timezone, start: record.start }, record.checked, count)
      : [];
  }

  const summaries: ScheduleSummary[] = [];
  for (const scheduled of scheduledIn(app)) {
    const { kind, name, label, schedule, timezone, active } = scheduled;
    const next = (await timesOf(scheduled)).map((time) => new Date(time).toISOString());
    summaries.push({ kind, name, label, schedule, timezone, active, next });
  }
  return summaries;
}

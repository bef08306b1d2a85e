import { DAY } from '#shared/expressions/dates';
import type { App } from '#shared/model/app';
import { byName } from '#shared/model/names';
import { isTimer } from '#shared/model/schedule';
import { NO_LINEAGE, type Slots } from '#shared/model/task';
import { scheduledIn, SHORTEST_INTERVAL, type Scheduled } from '#shared/schedules/scheduled';
import { nextTimes } from '#shared/schedules/times';
import { enqueue } from '../commit/enqueue';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { changeRun } from '../queue/transitions';
import type { Connection } from '../store/database';
import { findRun } from '../store/runs';
import { allSchedules, writeSchedule, type ScheduleRecord } from '../store/schedules';
import { firstTimers, markFired } from '../store/timers';

const MAX_TIMES_LISTED = 100;
const TIMERS_AT_ONCE = 100;

/**
 * A clock that goes back repeats no time. But if it goes back further than this it was wrong
 * before, and to wait until it gets there again could silence a schedule for years.
 */
const LONGEST_SETBACK = 2 * DAY;

/** When `fireDue` next has something to do. */
export async function nextDue(sql: Connection, app: App, now: number): Promise<number> {
  const times = (await allSchedules(sql)).map((record) => dueOf(record, now));
  for (const { name } of activeTimersIn(app)) {
    times.push(...(await firstTimers(sql, name, 1)).map(({ due }) => due));
  }
  return Math.min(...times);
}

/** Claims what is due and queues its runs in the one transaction, so each comes just once (G10). */
export async function fireDue(core: Core, transaction: Transaction): Promise<void> {
  const { sql, config } = transaction;
  const now = core.now();
  const scheduled = byName(scheduledIn(config.app));
  for (const record of await allSchedules(sql)) {
    const owner = scheduled.get(record.name);
    if (owner && dueOf(record, now) <= now) await claim(core, transaction, owner, record, now);
  }
  for (const timer of activeTimersIn(config.app)) await fireTimers(core, transaction, timer, now);
}

function activeTimersIn(app: App): Scheduled[] {
  return scheduledIn(app).filter(({ active, schedule }) => active && isTimer(schedule));
}

function dueOf({ checked, due }: ScheduleRecord, now: number): number {
  return checked - now > LONGEST_SETBACK ? now : (due ?? Infinity);
}

async function claim(
  core: Core,
  transaction: Transaction,
  owner: Scheduled,
  record: ScheduleRecord,
  now: number,
): Promise<void> {
  const { schedule, timezone } = owner;
  if (isTimer(schedule)) return;
  const series = { schedule, timezone, start: Math.min(record.start, now) };
  const passed = nextTimes(series, record.checked, MAX_TIMES_LISTED + 1, now);
  const times = passed.map((time) => new Date(time).toISOString());
  const run =
    times.length > 0 ? await queueRun(core, transaction, owner, record, times) : record.run;
  const [due = null] = nextTimes(series, now, 1);
  await writeSchedule(transaction.sql, { ...record, start: series.start, checked: now, due, run });
}

/** A run that has not started yet takes on the new times too, so that runs never pile up. */
async function queueRun(
  core: Core,
  transaction: Transaction,
  { task }: Scheduled,
  record: ScheduleRecord,
  times: readonly string[],
): Promise<string | null> {
  const last = record.run === null ? undefined : await findRun(transaction.sql, record.run);
  if (last?.state !== 'pending' || last.startedAt !== null) {
    const [run] = await enqueue(core, transaction, {
      task,
      lineage: NO_LINEAGE,
      slots: slotsOf(times),
    });
    return run?.id ?? null;
  }
  const { queued } = last;
  if (!queued.slots?.hasMore) {
    const slots = slotsOf([...(queued.slots?.times ?? []), ...times]);
    await changeRun(transaction, last, { queued: { ...queued, slots } });
  }
  return last.id;
}

function slotsOf(times: readonly string[]): Slots {
  return { times: times.slice(0, MAX_TIMES_LISTED), hasMore: times.length > MAX_TIMES_LISTED };
}

async function fireTimers(
  core: Core,
  transaction: Transaction,
  { name, task }: Scheduled,
  now: number,
): Promise<void> {
  if (task.kind !== 'action') return;
  for (const timer of await firstTimers(transaction.sql, name, TIMERS_AT_ONCE)) {
    if (timer.due > now) return;
    await markFired(transaction.sql, timer, now + SHORTEST_INTERVAL);
    const own = { ...task, ids: [timer.document], timerBasis: timer.basis };
    await enqueue(core, transaction, { task: own, lineage: NO_LINEAGE });
  }
}
